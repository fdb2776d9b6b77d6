package io.sluice.gds;

import static io.sluice.gds.Fixtures.gds;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Operations on a tree that others are changing. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BusyTreeTest {
  @TempDir Path directory;

  private static TaskAttemptContext attempt(int number) {
    return new TaskAttemptContextImpl(
        Fixtures.conf(), TaskAttemptID.forName("attempt_1_0001_m_000000_" + number));
  }

  @Test
  void aJobCommitsWhileAStragglerStillCreatesFiles() throws Exception {
    FileSystem fs = Fixtures.fileSystem();
    for (int round = 0; round < 10; round++) {
      Path output = directory.resolve("job" + round);
      TaskAttemptContext winner = attempt(0);
      FileOutputCommitter committer = new FileOutputCommitter(gds(output), winner);
      committer.setupJob(winner);
      fs.create(committer.getWorkPath().suffix("/part-0")).close();
      committer.commitTask(winner);

      var late = committer.getTaskAttemptPath(attempt(1));
      CountDownLatch busy = new CountDownLatch(300);
      AtomicBoolean ended = new AtomicBoolean();
      Callable<Object> straggler =
          () -> {
            for (int i = 0; !ended.get(); i++) {
              var file = late.suffix("/part-" + i);
              Fixtures.outcome(() -> fs.createNewFile(file));
              busy.countDown();
            }
            return null;
          };
      Callable<Object> driver =
          () -> {
            try {
              busy.await();
              committer.commitJob(winner);
              return null;
            } finally {
              ended.set(true);
            }
          };
      Fixtures.race(List.of(straggler, driver));
      assertTrue(
          Files.exists(output.resolve("part-0")) && Files.exists(output.resolve("_SUCCESS")));
      assertFalse(Files.exists(output.resolve("part-1")));
    }
  }

  @Test
  void oneOfManyMakesANewFileAndTheOthersHearFalse() throws Exception {
    FileSystem fs = Fixtures.fileSystem();
    for (int round = 0; round < 500; round++) {
      var file = gds(directory.resolve(round + "/a/b/lock"));
      Callable<Boolean> create = () -> fs.createNewFile(file);
      assertEquals(1, Collections.frequency(Fixtures.race(Collections.nCopies(4, create)), true));
    }
  }

  @Test
  void everyOperationFailsOnlyAsHadoopsDo() throws Exception {
    Side side = Side.gds(directory);
    Set<String> failures = new ConcurrentSkipListSet<>();
    List<Callable<Object>> threads = new ArrayList<>();
    for (int seed = 0; seed < 4; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      threads.add(
          () -> {
            for (int i = 0; i < 10_000; i++) {
              Step step = Step.random(random, List.of("a", "a/a", "a/b", "b"));
              String outcome = step.runOn(side);
              if (outcome.endsWith("Exception")) {
                failures.add(step.operation() + " " + outcome);
              }
            }
            return null;
          });
    }
    Fixtures.race(threads);

    assertTrue(failures.contains("RENAME FileNotFoundException"), failures::toString);
    Set<String> undue = new TreeSet<>(failures);
    undue.removeIf(
        failure ->
            failure.matches(
                "(?!DELETE|EXISTS|GLOB|MKDIRS|CONTEXT_DELETE).* FileNotFoundException"
                    + "|.*(CREATE|MKDIR|RENAME).* (FileAlreadyExists|ParentNotDirectory|IO)Exception"
                    + "|.*DELETE PathIsNotEmptyDirectoryException"
                    + "|(APPEND|TRUNCATE) IOException" // Of a directory.
                    + "|.* AccessDeniedException" // A file's mode has reached a directory.
                    + "|.*OPEN ChecksumException" // Of a file that is cut under its reader.
                    + "|GLOB IOException" // Of a malformed pattern.
                    + "|TRUNCATE IllegalArgumentException"));
    assertEquals(Set.of(), undue);
  }
}
