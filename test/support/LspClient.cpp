#include "support/LspClient.h"
#include "support/Text.h"
#include "gtest/gtest.h"
#include <csignal>
#include <sys/wait.h>
#include <unistd.h>

namespace assert_tidy {

using llvm::json::Array;
using llvm::json::Object;
using llvm::json::Value;

LspClient::LspClient(const std::string &Script) {
  int In[2], Out[2];
  EXPECT_EQ(pipe(In) | pipe(Out), 0);
  std::signal(SIGPIPE, SIG_IGN);
  Server = fork();
  if (!Server) {
    dup2(In[0], STDIN_FILENO);
    dup2(Out[1], STDOUT_FILENO);
    close(In[1]);
    execl("/bin/bash", "bash", "-c", Script.c_str(), nullptr);
    _exit(127);
  }
  close(In[0]);
  close(Out[1]);
  To = fdopen(In[1], "w");
  From = fdopen(Out[0], "r");
  request(
      "initialize",
      Object{{"capabilities",
              Object{{"textDocument",
                      Object{{"codeAction", Object{{"codeActionLiteralSupport",
                                                    Object{}}}}}}}}});
}

LspClient::~LspClient() {
  request("shutdown", {});
  send(Object{{"method", "exit"}});
  fclose(To);
  int Status = -1;
  waitpid(Server, &Status, 0);
  EXPECT_EQ(Status, 0) << "the server did not exit cleanly";
  fclose(From);
}

void LspClient::send(Object Message) {
  Message["jsonrpc"] = "2.0";
  std::string Text;
  llvm::raw_string_ostream(Text) << Value(std::move(Message));
  fprintf(To, "Content-Length: %zu\r\n\r\n%s", Text.size(), Text.c_str());
  fflush(To);
}

Object LspClient::receive() {
  size_t Length = 0;
  char Line[128];
  while (fgets(Line, sizeof Line, From) && !StringRef(Line).trim().empty())
    (void)StringRef(Line).split(':').second.trim().getAsInteger(10, Length);
  std::string Text(Length, ' ');
  if (!Length || fread(Text.data(), Length, 1, From) != 1)
    return {};
  return std::move(*llvm::cantFail(llvm::json::parse(Text)).getAsObject());
}

Value LspClient::request(StringRef Method, Object Parameters) {
  send(Object{
      {"id", ++NextId}, {"method", Method}, {"params", std::move(Parameters)}});
  for (Object Reply; !(Reply = receive()).empty();)
    if (Reply.getInteger("id") == NextId && !Reply.get("method"))
      return Reply["result"];
  ADD_FAILURE() << "no reply to " << Method.str();
  return Array();
}

Array LspClient::show(const std::string &Path, const std::string &Text) {
  Buffer = Text;
  Object Document{{"uri", "file://" + Path}, {"version", ++Version}};
  if (std::exchange(Uri, "file://" + Path) == "file://" + Path) {
    send(Object{
        {"method", "textDocument/didChange"},
        {"params", Object{{"textDocument", std::move(Document)},
                          {"wantDiagnostics", true},
                          {"contentChanges", Array{Object{{"text", Text}}}}}}});
  } else {
    Document["languageId"] = "cpp";
    Document["text"] = Text;
    send(Object{{"method", "textDocument/didOpen"},
                {"params", Object{{"textDocument", std::move(Document)}}}});
  }
  for (Object Message; !(Message = receive()).empty();)
    if (Object *Parameters = Message.getObject("params");
        Parameters && Parameters->getInteger("version") == Version) {
      All = *Parameters->getArray("diagnostics");
      Array Ours;
      for (const Value &D : All)
        if (D.getAsObject()->getString("code").value_or("").starts_with(
                "asserts-"))
          Ours.push_back(D);
      return Ours;
    }
  ADD_FAILURE() << "the server died on:\n" << Text;
  return {};
}

static unsigned offsetOf(StringRef Text, const Object &Position) {
  size_t Offset = 0;
  for (int64_t Line = *Position.getInteger("line"); Line; --Line)
    Offset = Text.find('\n', Offset) + 1;
  return Offset + *Position.getInteger("character");
}

std::vector<std::pair<std::string, std::string>>
LspClient::quickFixes(const Value &Diagnostic) {
  Value Actions =
      request("textDocument/codeAction",
              Object{{"textDocument", Object{{"uri", Uri}}},
                     {"range", *Diagnostic.getAsObject()->get("range")},
                     {"context", Object{{"diagnostics", Array{Diagnostic}},
                                        {"only", Array{"quickfix"}}}}});
  std::vector<std::pair<std::string, std::string>> Fixes;
  for (const Value &Action : *Actions.getAsArray()) {
    std::vector<Edit> Edits;
    for (const Value &Change : *Action.getAsObject()
                                    ->getObject("edit")
                                    ->getObject("changes")
                                    ->getArray(Uri)) {
      const Object &Span = *Change.getAsObject()->getObject("range");
      unsigned Begin = offsetOf(Buffer, *Span.getObject("start"));
      Edits.push_back({Begin, offsetOf(Buffer, *Span.getObject("end")) - Begin,
                       Change.getAsObject()->getString("newText")->str()});
    }
    Fixes.emplace_back(*Action.getAsObject()->getString("title"),
                       applyEdits(Buffer, Edits));
  }
  return Fixes;
}

} // namespace assert_tidy
