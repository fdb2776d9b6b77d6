package io.sluice.gds.internal.device;

import io.sluice.gds.DevicePath;
import io.sluice.gds.DeviceRange;
import io.sluice.gds.DeviceReport;
import io.sluice.gds.internal.GdsSettings;
import io.sluice.gds.internal.posix.FileVersion;
import io.sluice.internal.cuda.CudaContext;
import io.sluice.internal.cuda.CudaEvent;
import java.io.IOException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Phaser;
import java.util.concurrent.locks.LockSupport;

/**
 * The workers' side of a device read. One leads: it owns the file and the registrations, and takes
 * steps as its helpers do, so it never waits for a helper that has not started.
 *
 * <p>Workers block in calls that take no deadline. The {@link Transfer} has one, and knows when
 * they are stuck.
 */
final class TransferTask {
  private static final long POLL_NANOS = 50_000;

  private final GdsSettings settings;
  private final WorkerPool workers;
  private final PathSelector selector;
  private final Transfer transfer;
  private final CudaContext context;
  private final CudaEvent targetsReady;
  private final FileVersion file;
  private final List<DeviceRange> ranges;
  private final Queue<TransferStep> steps = new ConcurrentLinkedQueue<>();

  /** Counts the leader and the helpers at work, and turns away helpers once all have left. */
  private final Phaser atWork = new Phaser(1);

  TransferTask(
      GdsSettings settings,
      WorkerPool workers,
      PathSelector selector,
      Transfer transfer,
      CudaContext context,
      CudaEvent targetsReady,
      FileVersion file,
      List<DeviceRange> ranges) {
    this.settings = settings;
    this.workers = workers;
    this.selector = selector;
    this.transfer = transfer;
    this.context = context;
    this.targetsReady = targetsReady;
    this.file = file;
    this.ranges = ranges;
  }

  @SuppressWarnings("try")
  void lead() {
    DeviceReport report = null;
    try (var unused = ShutdownGuard.enter();
        targetsReady) {
      if (transfer.begin()) {
        report =
            ranges.isEmpty()
                ? new TransferPlan(
                    settings, new PathChoice(DevicePath.PINNED, "There was nothing to read"))
                : read();
      }
    } catch (IOException | RuntimeException | Error e) {
      transfer.fail(e);
    } finally {
      transfer.end(report);
    }
  }

  private DeviceReport read() throws IOException {
    WorkerBuffers buffers = workers.buffers(context);
    try (SourceFile source = SourceFile.open(file);
        TransferPlan schedule =
            new TransferPlan(settings, selector.attach(source, context, buffers))) {
      transfer.noteProgress();
      while (!transfer.hasFailed() && !targetsReady.isReached()) {
        ShutdownGuard.checkOpen();
        LockSupport.parkNanos(POLL_NANOS);
      }
      if (!transfer.hasFailed()) {
        steps.addAll(schedule.plan(ranges));
        share(source);
        source.confirmUnchanged();
      }
      return schedule;
    }
  }

  private void share(SourceFile source) {
    try {
      for (int helpers = Math.min(settings.threads(), steps.size()) - 1; helpers > 0; helpers--) {
        workers.execute(() -> help(source));
      }
      takeSteps(source);
    } finally {
      atWork.awaitAdvance(atWork.arriveAndDeregister());
    }
  }

  private void help(SourceFile source) {
    if (atWork.register() >= 0) {
      try {
        takeSteps(source);
      } finally {
        atWork.arriveAndDeregister();
      }
    }
  }

  private void takeSteps(SourceFile source) {
    try {
      for (TransferStep step; !transfer.hasFailed() && (step = steps.poll()) != null; ) {
        ShutdownGuard.checkOpen();
        WorkerBuffers buffers = workers.buffers(context);
        try {
          step.run(source, buffers);
        } finally {
          buffers.stream().synchronize(); // After a failure too: its earlier copies are under way.
        }
        transfer.noteProgress();
      }
    } catch (IOException | RuntimeException | Error e) {
      transfer.fail(e);
    }
  }
}
