// What a compiler knows of the places that the checks report.
#pragma once

#include "project/Checks.h"
#include "project/RuntimeCopy.h"
#include "support/Hash.h"
#include "support/Text.h"

namespace assert_tidy {

/// The hash of a USR, or of the like for what has none. Never 0.
using SymbolId = uint64_t;

/// An operand that can be read a second time, safely and with no effect.
struct Operand {
  std::string Text;
  /// In a template, a type is not known until it is used.
  enum Sort : uint8_t { Number, Enumerator, Dependent } Type = Number;

  bool operator==(const Operand &Other) const {
    return Text == Other.Text && Type == Other.Type;
  }
  template <typename Visitor> void fields(Visitor &V) { V(Text, Type); }
};

/// What decides how a fix is worded.
struct Surroundings {
  /// The function's name as a message should give it; empty outside any.
  std::string Function;
  bool IsCxx = true, IsBeforeCxx11 = false;
  bool IsDevice = false;
  bool IsConstexpr = false;
  bool InLoop = false;
  /// Directly in a block, where a statement of any kind can stand.
  bool InBlock = false;
  /// `if (!(cond)) throw std::...` means what it seems to.
  bool CanSpellThrow = false;
  /// No operator in the condition is overloaded or compares floating point.
  bool HasPlainOperators = false;
  /// The condition is one pointer.
  bool TestsPointer = false;
  /// A `return` in its place would skip no label that cleans up.
  bool NeedsNoCleanUp = false;

  /// From least to most certain. `True` only where static_assert can stand.
  enum Constancy : uint8_t { Varies, Dependent, True } Constant = Varies;
  bool StaticAssertNeedsMessage = true;
  /// Which && joins the message to the condition, from most to least certain.
  enum Joiner : uint8_t {
    BuiltIn,
    Unknown,
    Overloaded
  } MessageJoiner = BuiltIn;

  /// Users of the library can call the function.
  bool IsPublic = false;
  bool BlamesCaller = false;
  bool ChecksIndex = false;
  /// The caller's mistake is to call now, and not in what it passes.
  bool IsAboutState = false;
  /// It tests whether an allocation or a system call has worked.
  bool IsAboutSystem = false;
  /// What `BlamesCaller` rests on, either way.
  std::string Evidence;
  std::vector<Operand> Operands;

  template <typename Visitor> void fields(Visitor &V) {
    V(Function, IsCxx, IsBeforeCxx11, IsDevice, IsConstexpr, InLoop, InBlock,
      CanSpellThrow, Constant, StaticAssertNeedsMessage, MessageJoiner,
      IsPublic, BlamesCaller, ChecksIndex, Evidence, Operands,
      HasPlainOperators, TestsPointer, NeedsNoCleanUp, IsAboutState,
      IsAboutSystem);
  }
};

/// The values [Low, High] of a parameter. A null pointer is 0.
struct ParameterValues {
  SymbolId Function;
  unsigned Index, Line;
  int64_t Low, High;
};

/// A way in which release code goes on well after a failed condition.
struct Recovery {
  /// The last two are what tokens cannot rule out.
  enum Manner : uint8_t {
    GoesOn,
    Tests,
    Returns,
    Clamps,
    Throws,
    TestsPointer,
    MayGoOn,
    MayTest
  } How = GoesOn;
  unsigned Line = 0;
  /// The calls on the way there, which may have changed what was tested.
  std::vector<SymbolId> After;

  template <typename Visitor> void fields(Visitor &V) { V(How, Line, After); }
};

/// One expansion of a site. A macro's body, or a header, may have many.
struct SiteFacts {
  /// Where the site is written, and where it takes effect: indices into
  /// `Facts::Files`.
  unsigned File = 0, Offset = 0, UsedIn = 0, UsedAt = 0, Line = 0;
  /// The bodies of the condition, and of the function around it.
  SymbolId Condition = 0, Function = 0;
  enum State : uint8_t {
    /// The compiler saw the condition, and a failure stops the program.
    On,
    /// This is a debug build, and the macro checks nothing even so.
    Off,
    /// This is a release build, or nothing compiles it, so there are only
    /// tokens.
    Hidden,
  } Is = On;
  /// If it is off, "file:line" of the definition that the compiler used, or "".
  std::string DefinedAt;
  /// The macro or "#if" that keeps the whole site out of release builds, or "".
  std::string DroppedBy;
  /// A macro in the condition that differs between the builds, or "".
  std::string VaryingMacro;
  /// The file is included where an #include of the runtime cannot stand.
  bool IsNested = false;
  /// The definition that the compiler used is in a file of the project.
  bool IsProjectsMacro = false;
  /// It is a test's, or an example's, in place of the library's.
  bool IsOverridden = false;
  /// The #define lines that the macro, its twin and the house macros reach.
  std::string Macros;

  std::vector<Recovery> Recoveries;
  /// The condition follows a pointer, divides or calls.
  bool MayCrash = false;
  /// The failing values that it goes on to pass to other functions.
  std::vector<ParameterValues> HandsOn;
  /// For a hidden condition, what the names at these offsets refer to.
  struct Name {
    unsigned Offset;
    SymbolId Id;
  };
  std::vector<Name> Names;
  /// Stands for the operators of a class that such a condition may use, or 0.
  SymbolId OperatorsOf = 0;
  Surroundings Where;

  template <typename Visitor> void fields(Visitor &V) {
    V(File, Offset, UsedIn, UsedAt, Line, Condition, Function, Is, DefinedAt,
      DroppedBy, VaryingMacro, IsNested, IsProjectsMacro, IsOverridden, Macros,
      Recoveries, MayCrash, HandsOn, Names, OperatorsOf, Where);
  }
};

/// On how many of the paths from some point CUDA's last error is read.
enum class LaunchError : uint8_t { Unread, SometimesRead, Read };

/// A launch or a wait whose error is not read.
struct CudaCall {
  enum Sort : uint8_t { None, Launch, Runtime, Driver } Kind = None;
  /// The offset of its last token as it is written.
  unsigned Last = 0;
  bool IsInMacro = false;
  /// Its function returns the same kind of status, and has no clean-up label.
  bool MayReturn = false;
  /// A caller that reads the last error would hear of it.
  bool LeavesError = false;
  LaunchError Later = LaunchError::Unread;
};

/// A finding of any check but asserts-strippable, with its cures.
struct Flaw {
  struct Cure {
    /// The name in summaries and in JSON, and the one in an editor.
    std::string Remedy, Title;
    Edit Change;
    RuntimeLevel Uses;

    template <typename Visitor> void fields(Visitor &V) {
      V(Remedy, Title, Change, Uses);
    }
  };

  CheckId Check = CheckId::Strippable;
  /// `File` is an index into `Facts::Files`.
  unsigned File = 0, Offset = 0, Length = 0;
  /// Names the place in the call graph, and the body that holds it.
  SymbolId Point = 0, Function = 0;
  std::string Message;
  /// It is a flaw only if the function runs on the device.
  bool OnlyOnDevice = false;
  /// At most one.
  std::vector<Cure> Cures;
  /// Why it can have none.
  std::string NoFix;
  Surroundings Where;
  /// How to cure this depends on the whole project.
  CudaCall Unchecked = {};

  template <typename Visitor> void fields(Visitor &V) {
    V(Check, File, Offset, Length, Point, Function, Message, OnlyOnDevice,
      Cures, NoFix, Where, Unchecked);
  }
};

} // namespace assert_tidy
