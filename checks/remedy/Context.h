// What an AST says about the place where a site stands, as plain values.
#pragma once

#include "support/Basics.h"

namespace assert_tidy {

/// An operand that can be read a second time, safely and with no effect.
struct Operand {
  std::string Text;
  bool IsEnum = false;

  bool operator==(const Operand &Other) const {
    return Text == Other.Text && IsEnum == Other.IsEnum;
  }
};

/// What an AST knows of the names in a condition.
struct Resolution {
  /// The files that declare them, and the function's class.
  std::vector<std::string> Files;
  /// Where each member variable is declared. None under NDEBUG.
  struct Field {
    std::string Name, File;
    unsigned Offset;
  };
  std::vector<Field> Fields;
};

struct Context {
  /// The function's name as a message should give it; empty outside any.
  std::string Function;
  bool IsCxx = false;
  bool IsDevice = false;
  bool IsConstexpr = false;
  /// What the condition names is known only once a template is instantiated.
  bool IsDependent = false;
  bool InLoop = false;
  /// Directly in a block, where a statement of any kind can stand.
  bool InBlock = false;
  /// The condition of an `if` around it is a constant that rules it out.
  bool IsDead = false;

  /// Why nothing can be done here, or empty.
  std::string NoFix;
  /// Why a throw is wrong here or not known to be right, or empty.
  std::string NoThrow;
  /// `if (!(cond)) throw std::...` means what it seems to.
  bool CanSpellThrow = false;

  /// From least to most certain. `True` only where static_assert can stand.
  enum Constancy { Varies, Dependent, True } Constant = Varies;
  bool StaticAssertNeedsMessage = true;

  /// Users of the library can call the function.
  bool IsPublic = false;
  bool BlamesCaller = false;
  bool ChecksIndex = false;
  /// What `BlamesCaller` rests on, either way.
  std::string Evidence;

  bool TwinIsDefined = false;
  std::vector<Operand> Operands;
  Resolution Resolved;
};

/// Adds another reading of the same site. Whatever is safest wins.
void merge(std::optional<Context> &Into, const Context &Other);

} // namespace assert_tidy
