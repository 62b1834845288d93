// Which labels a failure gets.
#include "modes.h"

#include <future>

using namespace testing;

#include <thread>

namespace {

IN_BOTH_MODES(labels);

TEST_P(labels, a_label_outlives_its_scope) {
  isolated([] {
    attach();
    start({"linger", 50});
    for (const int limit : {no_failure, 10, no_failure}) {
      const checked::label scope("while slicing a with " +
                                 std::to_string(limit));
      start({"validate_tags", limit});
    }
    const checked::device_error error = failure_of();
    EXPECT_EQ(error.failure().label, "while slicing a with 10");
    EXPECT_THAT(error.what(),
                StartsWith("tags[i] < 0 in compiled CUDA code (validate_tags) "
                           "while slicing a with 10: "));
  });
}

TEST_P(labels, nested_labels_are_joined) {
  isolated([] {
    attach();
    const checked::label outer("in step 3");
    const checked::label inner("while sorting");
    start({"bare", 0});
    EXPECT_EQ(failure_of().failure().label, "in step 3, while sorting");
  });
}

TEST_P(labels, a_launch_between_labels_has_none) {
  isolated([] {
    attach();
    start({"linger", 50});
    {
      const checked::label before("before");
    }
    start({"bare", 0});
    const checked::label after("after");
    EXPECT_EQ(failure_of().failure().label, "");
  });
}

TEST_P(labels, a_label_on_a_busy_stream_is_not_blamed) {
  isolated([] {
    attach();
    const cudaStream_t good = make_stream(), bad = make_stream();
    {
      const checked::label scope("innocent", good);
      start({"linger", 200, good});
    }
    {
      const checked::label scope("guilty", bad);
      start({"linger", 2, bad});
      start({"bare", 0, bad, 2, nullptr, 1});
    }
    EXPECT_EQ(failure_of(bad).failure().label, "guilty");
  });
}

TEST_P(labels, labels_that_cannot_be_told_apart_are_left_out) {
  isolated([] {
    attach();
    const cudaStream_t good = make_stream(), bad = make_stream();
    const checked::label first("idle", good);
    checked::synchronize(good);
    const checked::label second("guilty", bad);
    start({"bare", 0, bad});
    EXPECT_EQ(failure_of(bad).failure().label, "");
  });
}

TEST_P(labels, a_thread_hears_of_its_failure_while_others_work) {
  isolated([] {
    attach();
    std::atomic<bool> done{false};
    const auto innocent = [&](cudaStream_t stream) {
      while (!done) {
        try {
          const checked::label scope("innocent", stream);
          start({"bare", no_failure, stream});
          checked::synchronize(stream);
        } catch (const checked::device_error &error) {
          EXPECT_EQ(error.failure().label, "guilty");
          return;
        } catch (const checked::cuda_error &error) {
          ADD_FAILURE() << error.what();
          return;
        }
      }
    };
    const cudaStream_t stream = make_stream();
    const auto first = std::async(std::launch::async, innocent, make_stream());
    const auto second = std::async(std::launch::async, innocent, make_stream());
    {
      const checked::label scope("guilty", stream);
      start({"linger", 20, stream});
      start({"validate_tags", 0, stream, 2, nullptr, 1});
    } // The others have time to take the failure first.
    std::this_thread::sleep_for(std::chrono::milliseconds(500));
    done = true;
    first.wait();
    second.wait();
    EXPECT_EQ(failure_of(stream).failure().label, "guilty");
  });
}

TEST_P(labels, a_graph_carries_the_labels_inside_and_around_it) {
  isolated([] {
    attach();
    const cudaStream_t stream = make_stream();
    const auto labelled = [&](int limit) {
      return capture(stream, [&] {
        const checked::label scope("in node " + std::to_string(limit), stream);
        start({"validate_tags", limit, stream});
      });
    };
    const cudaGraphExec_t good = labelled(no_failure), bad = labelled(7);
    for (int replay = 0; replay < 3; ++replay)
      CHECKED_CUDA(cudaGraphLaunch(good, stream));
    checked::synchronize(stream);
    const checked::label scope("in replay", stream);
    EXPECT_EQ(cudaGraphLaunch(bad, stream), cudaSuccess);
    EXPECT_EQ(failure_of(stream).failure().label, "in replay, in node 7");
  });
}

TEST_P(labels, a_label_that_outlives_its_capture_names_nothing_later) {
  isolated([] {
    attach();
    const cudaStream_t stream = make_stream();
    std::unique_ptr<checked::label> scope;
    const cudaGraphExec_t graph = capture(stream, [&] {
      scope = std::make_unique<checked::label>("in graph", stream);
      start({"bare", no_failure, stream});
    });
    scope.reset();
    CHECKED_CUDA(cudaGraphLaunch(graph, stream));
    start({"bare", 0, stream});
    EXPECT_EQ(failure_of(stream).failure().label, "");
  });
}

#if CUDART_VERSION >= 13000
TEST_P(labels, a_label_is_legal_in_the_body_of_a_conditional_node) {
  isolated([] {
    attach();
    const cudaStream_t stream = make_stream();
    cudaGraph_t graph = nullptr, body = nullptr;
    cudaGraphNode_t node = nullptr;
    cudaGraphExec_t runnable = nullptr;
    cudaGraphNodeParams choice = {};
    choice.type = cudaGraphNodeTypeConditional;
    choice.conditional.type = cudaGraphCondTypeIf;
    choice.conditional.size = 1;
    CHECKED_CUDA(cudaGraphCreate(&graph, 0));
    CHECKED_CUDA(cudaGraphConditionalHandleCreate(
        &choice.conditional.handle, graph, 1, cudaGraphCondAssignDefault));
    CHECKED_CUDA(cudaGraphAddNode(&node, graph, nullptr, nullptr, 0, &choice));
    CHECKED_CUDA(cudaStreamBeginCaptureToGraph(
        stream, choice.conditional.phGraph_out[0], nullptr, nullptr, 0,
        cudaStreamCaptureModeGlobal));
    {
      const checked::label scope("in the body", stream);
      start({"bare", 0, stream});
    }
    CHECKED_CUDA(cudaStreamEndCapture(stream, &body));
    CHECKED_CUDA(cudaGraphInstantiate(&runnable, graph, 0));
    EXPECT_EQ(cudaGraphLaunch(runnable, stream), cudaSuccess);
    EXPECT_EQ(failure_of(stream).failure().label, "in the body");
  });
}
#endif

} // namespace
