// What a compiler knows of one translation unit, as plain values that can be
// stored and merged. No AST is needed to read them.
#pragma once

#include "facts/SiteFacts.h"

namespace assert_tidy {

/// Which builds hold a piece of code.
enum class Form : uint8_t { Both, Debug, Release };

/// What a pointer points to, as a variable in its own right.
inline SymbolId pointeeOf(SymbolId Pointer) {
  return Pointer ? hashOf(Pointer, '*') : 0;
}
inline SymbolId parameterOf(SymbolId Function, unsigned Index) {
  return hashOf(Function, 'p', Index);
}
/// Stands for everything so named, where nothing says which is meant.
inline SymbolId anyNamed(StringRef Name) { return hashOf(Name, '?'); }

struct Symbol {
  /// As a variable, a function stands for its result.
  enum Category : uint8_t {
    Local,
    Parameter,
    Field,
    Global,
    Function,
    AnyNamed
  };
  /// What the project's own bodies cannot show.
  enum Trait : uint16_t {
    /// It comes from a system header, so the other traits are all there is.
    System = 1,
    Walks = 2,
    Allocates = 4,
    /// It does something beyond its arguments, such as I/O.
    Acts = 8,
    /// Its declaration does not say what it does.
    Opaque = 16,
    Locks = 32,
    Unlocks = 64,
    /// Its result must be given back, by a function that `Frees`.
    Opens = 128,
    Frees = 256,
    /// A variable that cannot be changed.
    Constant = 512,
    ConstMethod = 1024,
    /// A variable that is a mutex, or points to one.
    IsLock = 2048,
  };

  SymbolId Id = 0;
  std::string Name;
  Category Kind = Local;
  uint16_t Traits = 0;
  /// Whether debug code alone holds its declaration.
  bool IsDebugOnly = false;
  /// Where it is declared, by an index into `Facts::Files`.
  unsigned File = 0, Line = 0;

  bool is(Trait T) const { return Traits & T; }
  bool isLocal() const { return Kind == Local || Kind == Parameter; }
  template <typename Visitor> void fields(Visitor &V) {
    V(Id, Name, Kind, Traits, IsDebugOnly, File, Line);
  }
};

/// How a function comes by an object: a parameter's index, or one of these.
enum Root : uint8_t {
  MaxParameterRoot = 14,
  ThisRoot,
  /// A global, or whatever some pointer leads to.
  SharedRoot,
  LocalRoot,
  /// A temporary, or a variable that only debug code has.
  PrivateRoot,
};

struct Object {
  /// The innermost variable or member, or 0 if it has no name.
  SymbolId Name = 0;
  uint8_t From = PrivateRoot;
  /// It is the whole of what `From` refers to, as a wrapper's only member is,
  /// or a part that has no name.
  bool IsWhole = true;
};

/// Where something happens in a body.
struct Position {
  unsigned Line = 0;
  /// The innermost test that decides whether it happens: an index into
  /// `Body::Gates`, counted from 1.
  unsigned Gate = 0;
  Form In = Form::Both;
  /// It is on the way to a throw or to the program's end.
  bool IsFailing = false;
  bool InLoop = false;

  /// Whether it is part of what a release build does when all goes well.
  bool matters() const { return In != Form::Debug && !IsFailing; }
};

struct Gate {
  Position At;
  std::vector<SymbolId> Reads;
  /// The test holds a macro that differs between the builds.
  bool Varies = false;
  /// It stands before what it decides, as `if (done) return;` does.
  bool IsEarlyExit = false;
  /// The same for the two branches of one `if`, and otherwise 0.
  unsigned Choice = 0;

  template <typename Visitor> void fields(Visitor &V) {
    V(At, Reads, Varies, IsEarlyExit, Choice);
  }
};

struct Read {
  SymbolId Name;
  Position At;
};

struct Write {
  Object Target;
  Position At;
  /// The same for the same expression.
  unsigned ValueHash;
  /// It sets a constant, as `depth = 0` does.
  bool IsReset;
};

/// `To` gets its value from `From`, or with `IsAlias` is another name for it.
struct Flow {
  SymbolId From, To;
  bool IsAlias;
  /// It is only an argument of a function that computes the value.
  bool IsRemote = false;
};

/// What an exception must not reach.
enum class Barrier : uint8_t {
  None,
  C,
  NoExceptions,
  Destructor,
  OperatorDelete,
  ExternC,
  Attribute,
  Noexcept,
  OpenMP,
  Coroutine,
  Handler,
  Initialiser,
  Thread,
  Callback,
  Lambda,
  /// It is none: a handler hands the exception on as a result, or to Python, so
  /// nothing beyond matters.
  Reported,
};

struct CallSite {
  enum Dispatch : uint8_t {
    Direct,
    Virtual,
    /// The function is only named, and whoever gets it may call it.
    Named,
    /// The language or a system template may call a class's special members.
    Implicit,
    /// The callee is a variable.
    Indirect,
    /// The callee is the condition of a site.
    Condition,
  };
  /// An object that the callee could change.
  struct Argument {
    Object Passed;
    /// The callee's root for it.
    uint8_t As;
  };

  SymbolId Callee = 0;
  Position At = {};
  Dispatch How = Direct;
  Barrier Behind = Barrier::None;
  /// The result goes to a plain local or to the caller, and nothing owns it.
  bool ResultIsLoose = false;
  /// The receiver is a local with a destructor, which undoes the call.
  bool IsOnGuard = false;
  std::vector<Argument> Arguments = {};
  /// Nothing tests or keeps the result.
  bool IsIgnored = false;
  /// For a call by name alone, how many arguments it passes, or -1.
  int8_t Count = -1;
  /// What becomes of an error that a launch in the callee leaves.
  LaunchError Left = LaunchError::Unread;

  template <typename Visitor> void fields(Visitor &V) {
    V(Callee, At, How, Behind, ResultIsLoose, IsOnGuard, Arguments, IsIgnored,
      Count, Left);
  }
};

/// A function, a lambda, an initialiser, or the condition of a site.
struct Body {
  SymbolId Id = 0;
  unsigned File = 0, FirstLine = 0, LastLine = 0;
  Form In = Form::Both;
  bool IsCondition = false, IsDevice = false, IsKernel = false,
       IsConstexpr = false;
  /// Other translation units can call it.
  bool IsExternal = false;
  /// It does not compile, so some of its facts are missing.
  bool HasErrors = false;
  /// The line of its first loop that release builds have, or 0.
  unsigned Loop = 0;
  /// The virtual functions, or the class's special members, that it is one of.
  std::vector<SymbolId> Overrides = {};
  std::vector<Gate> Gates = {};
  std::vector<Read> Reads = {};
  std::vector<Write> Writes = {};
  std::vector<Flow> Flows = {};
  /// In the order of the source.
  std::vector<CallSite> Calls = {};
  /// The values of its parameters that it turns away before any other use.
  std::vector<ParameterValues> Refuses = {};
  /// About how many instructions release builds make of it, its callees aside.
  unsigned Operations = 0;
  /// How many arguments it takes.
  unsigned Fewest = 0, Most = ~0U;
  /// It has a `throw` of its own that leaves it.
  bool Throws = false;
  /// If the library's users can call it, its name with its class's.
  std::string PublicName = {};
  /// In device code, what it does that would hang if a thread had stopped, or
  /// "".
  std::string Gathers = {};

  template <typename Visitor> void fields(Visitor &V) {
    V(Id, File, FirstLine, LastLine, In, IsCondition, IsDevice, IsConstexpr,
      IsExternal, HasErrors, Loop, Overrides, Gates, Reads, Writes, Flows,
      Calls, Refuses, Fewest, Most, Throws, PublicName, IsKernel, Gathers,
      Operations);
  }
};

/// A way in which a function gives up with an error for its result.
struct Refusal {
  /// Less its ";". A "%s" stands for a message, or in a guard for the
  /// condition.
  std::string Statement;
  /// How well it suits a bad argument, from the worst to the best.
  enum Aptness : uint8_t {
    OtherCause,
    Any,
    TestsArgument,
    NamesArgument
  } Fit = Any;
  /// It is a macro that makes the test too.
  bool IsGuard = false;
  /// `errno = EINVAL` comes first.
  bool SetsErrno = false;
  /// It stands alone under an `if`, which then has braces or not.
  bool ShowsStyle = false, HasBraces = false;

  template <typename Visitor> void fields(Visitor &V) {
    V(Statement, Fit, IsGuard, SetsErrno, ShowsStyle, HasBraces);
  }
};

/// How a function reports errors by its result.
struct Results {
  SymbolId Function = 0;
  unsigned File = 0;
  /// As it is written, and the value that it has for a bad argument, or "".
  std::string Type, OfType = {};
  std::vector<Refusal> Refusals = {};
  /// Refusals and calls aside, it returns this one constant.
  bool HasSuccess = false;
  int64_t Success = 0;
  /// It returns what a call gives, so it may fail with no refusal of its own.
  bool ReturnsCalls = false;

  template <typename Visitor> void fields(Visitor &V) {
    V(Function, File, Type, OfType, Refusals, HasSuccess, Success,
      ReturnsCalls);
  }
};

struct Facts {
  struct File {
    std::string Path;
    /// It is a test or an example.
    bool IsConsumer = false;

    template <typename Visitor> void fields(Visitor &V) { V(Path, IsConsumer); }
  };

  std::vector<File> Files;
  std::vector<Symbol> Symbols;
  std::vector<Body> Bodies;
  std::vector<SiteFacts> Sites;
  std::vector<Flaw> Flaws;
  std::vector<Results> Conventions;

  template <typename Visitor> void fields(Visitor &V) {
    V(Files, Symbols, Bodies, Sites, Flaws, Conventions);
  }
};

} // namespace assert_tidy
