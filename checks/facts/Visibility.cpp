#include "facts/Visibility.h"
#include "support/Words.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace assert_tidy {

static std::string whyScopeIsPrivate(const NamedDecl *F) {
  if (F->isInAnonymousNamespace())
    return "it is in an unnamed namespace";
  for (const Decl *D = F; !isa<TranslationUnitDecl>(D);
       D = cast<Decl>(D->getDeclContext())) {
    const Decl *Access =
        D->getDescribedTemplate() ? D->getDescribedTemplate() : D;
    if (Access->getAccessUnsafe() == AS_private ||
        Access->getAccessUnsafe() == AS_protected)
      return "it is not a public member";
    if (const auto *Visibility = D->getAttr<VisibilityAttr>();
        Visibility && Visibility->getVisibility() == VisibilityAttr::Hidden)
      return "its visibility is hidden";
    if (D != F && isa<FunctionDecl>(D))
      return "it belongs to a local class";
    if (const auto *Named = dyn_cast<NamedDecl>(D);
        Named && Named->getIdentifier() && soundsInternal(Named->getName()))
      return "the name " + quote(Named->getName()) + " marks it as internal";
  }
  return "";
}

/// By an attribute, or by a macro such as LIB_API, which a static build leaves
/// empty.
static bool isMarkedExported(const FunctionDecl *F, Locations &Where) {
  Place At = Where.placeOf(F->getLocation());
  if (!At.text() || !At.text()->IsLibrary)
    return false;
  if (const auto *Visibility = F->getAttr<VisibilityAttr>())
    return Visibility->getVisibility() == VisibilityAttr::Default;
  const Source &File = At.text()->Tokens;
  unsigned Name = File.tokenAt(At.Offset);
  return Name && llvm::any_of(File.headOf(Name).indices(), [&](unsigned I) {
           return isAllCaps(File.spelling(I)) &&
                  llvm::any_of(wordsOf(File.spelling(I)), [](StringRef Word) {
                    return isOneOf(Word, {"api", "export", "public"});
                  });
         });
}

static bool marksExports(const DeclContext *Scope, Locations &Where) {
  return llvm::any_of(Scope->noload_decls(), [&](const Decl *D) {
    if (!isa<LinkageSpecDecl, NamespaceDecl, FunctionDecl>(D) ||
        Where.isSystem(D->getLocation()))
      return false;
    return isa<FunctionDecl>(D) ? isMarkedExported(cast<FunctionDecl>(D), Where)
                                : marksExports(cast<DeclContext>(D), Where);
  });
}

/// The project marks what it exports, and not this. C++ may have only its C
/// interface marked, so there the build must hide the rest too.
static bool isLeftUnexported(const FunctionDecl *F, Locations &Where) {
  if (F->isInlined() || F->isTemplated() || F->isCXXClassMember() ||
      !F->isExternallyVisible() ||
      (!F->isExternC() && F->getVisibility() != HiddenVisibility) ||
      llvm::any_of(F->redecls(), [&](const FunctionDecl *D) {
        return isMarkedExported(D, Where);
      }))
    return false;
  if (!Where.MarksExports)
    Where.MarksExports = marksExports(F->getTranslationUnitDecl(), Where);
  return *Where.MarksExports;
}

/// A C header may put its functions in such a namespace for C++ alone.
static StringRef internalNamespaceAround(const FunctionDecl *F,
                                         Locations &Where) {
  Place At = Where.placeOf(F->getLocation());
  if (!At.text())
    return "";
  const Source &File = At.text()->Tokens;
  for (unsigned Brace = File[File.tokenAt(At.Offset)].Parent; Brace;
       Brace = File[Brace].Parent)
    if (File.spelling(Brace - 2) == "namespace" &&
        soundsInternal(File.spelling(Brace - 1)))
      return File.spelling(Brace - 1);
  return "";
}

std::string whyPrivate(const FunctionDecl *F, const SourceFile &In,
                       Locations &Where) {
  // Users reach an override through its base, wherever its class is declared.
  if (const auto *Method = dyn_cast<CXXMethodDecl>(F))
    for (const CXXMethodDecl *Base : Method->overridden_methods())
      if (whyScopeIsPrivate(F).empty() && whyPrivate(Base, In, Where).empty())
        return "";
  if (F->isMain())
    return "it is main";
  if (std::string Why = whyScopeIsPrivate(F->getFirstDecl()); !Why.empty())
    return Why;
  if (StringRef Name = internalNamespaceAround(F->getFirstDecl(), Where);
      !Name.empty())
    return "the name " + quote(Name) + " marks it as internal";
  if (isLeftUnexported(F, Where))
    return "it is not exported";
  bool InHeader = false;
  for (const FunctionDecl *D : F->redecls()) {
    const KnownFile *File = Where.placeOf(D->getLocation()).File;
    StringRef Path = File ? StringRef(File->Path) : "";
    InHeader |= isIncluded(kindOf(Path));
    if (isIncluded(kindOf(Path)) && In.home().isPublicHeader(Path, In.config()))
      return "";
  }
  if (!F->isExternallyVisible())
    return "it has internal linkage";
  if (InHeader)
    return "its header is not public";
  // A file that stands alone has no interface but its external names.
  return Where.View.HasProjectHeaders ? "no header declares it" : "";
}

} // namespace assert_tidy
