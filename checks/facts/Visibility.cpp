#include "facts/Visibility.h"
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

/// Whether the project marks what it exports, among the declarations in the
/// scope.
static bool marksExports(const DeclContext *Scope, Locations &Where) {
  return llvm::any_of(Scope->noload_decls(), [&](const Decl *D) {
    if (isa<LinkageSpecDecl, NamespaceDecl>(D))
      return !Where.isSystem(D->getLocation()) &&
             marksExports(cast<DeclContext>(D), Where);
    const auto *Visibility =
        isa<FunctionDecl>(D) ? D->getAttr<VisibilityAttr>() : nullptr;
    const SourceFile *In =
        Visibility ? Where.placeOf(D->getLocation()).text() : nullptr;
    return In && In->IsLibrary &&
           Visibility->getVisibility() == VisibilityAttr::Default;
  });
}

/// The build hides whatever the project does not export.
static bool isLeftHidden(const FunctionDecl *F, Locations &Where) {
  if (F->isInlined() || F->isTemplated() || F->isCXXClassMember() ||
      !F->isExternallyVisible() || F->getVisibility() != HiddenVisibility)
    return false;
  if (!Where.MarksExports)
    Where.MarksExports = marksExports(F->getTranslationUnitDecl(), Where);
  return *Where.MarksExports;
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
  if (isLeftHidden(F, Where))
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
