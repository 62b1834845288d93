#include "database/Nvcc.h"
#include "llvm/ADT/StringExtras.h"
#include "gmock/gmock.h"

namespace assert_tidy {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

std::string translate(StringRef Command, StringRef OptionsFile = "") {
  std::vector<std::string> Words;
  for (StringRef Word : llvm::split(Command, ' '))
    Words.push_back(Word.str());
  auto Result =
      translateNvcc(Words, "/cuda", [&](StringRef) -> Expected<std::string> {
        return OptionsFile.str();
      });
  return Result ? llvm::join(*Result, " ") : toString(Result.takeError());
}

TEST(Nvcc, ReadsWhatCMakeWrites) {
  EXPECT_EQ(translate("nvcc -forward-unknown-to-host-compiler -DA=1 "
                      "--options-file i.rsp -O3 -std=c++17 "
                      "--generate-code=arch=compute_75,code=[sm_75] "
                      "--generate-code=arch=compute_100,code=[sm_100] "
                      "-Xcompiler=-fPIC,-Wall,-mavx2 --extended-lambda -MD -MT "
                      "a.cu.o -MF a.d -x cu -rdc=true -c a.cpp -o a.o",
                      "-I\"/my dir\" -isystem=/s"),
            "clang++ -xcuda --cuda-path=/cuda --cuda-gpu-arch=sm_100 "
            "--no-cuda-version-check -Wno-unknown-cuda-version "
            "-D__CUDACC_EXTENDED_LAMBDA__ -fgpu-rdc -D A=1 -I /my dir -isystem "
            "/s -std=c++17 -fPIC -Xarch_host -mavx2 "
            "-isystem /cuda/include/cccl -isystem /cuda/include -c a.cpp");
}

TEST(Nvcc, SplitsListsAsNvccDoes) {
  EXPECT_THAT(translate("nvcc -DA,B -DC=1\\,2 --include-path=x,y a.cu"),
              HasSubstr("-D A -D B -D C=1,2 -I x -I y"));
  EXPECT_THAT(
      translate(
          "nvcc -Xcompiler -fno-exceptions -Xptxas -DNOT -arch=native a.cu"),
      AllOf(HasSubstr("-fno-exceptions"), HasSubstr("sm_90"),
            Not(HasSubstr("NOT"))));
}

TEST(Nvcc, ReadsAFamilyAsItsFirstMember) {
  EXPECT_THAT(translate("nvcc -arch=sm_120f a.cu"), HasSubstr("=sm_120a "));
}

TEST(Nvcc, HandsOtherFilesToTheHostCompiler) {
  EXPECT_EQ(translate("nvcc -arch=sm_90 -c a.c"),
            "clang -isystem /cuda/include/cccl -isystem /cuda/include -c a.c");
}

TEST(Nvcc, RefusesAnOptionsFileThatNamesItself) {
  EXPECT_THAT(translate("nvcc -optf a a.cu", "-optf a"),
              HasSubstr("more than 256"));
}

} // namespace
} // namespace assert_tidy
