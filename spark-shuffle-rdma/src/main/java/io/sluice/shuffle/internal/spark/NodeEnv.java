package io.sluice.shuffle.internal.spark;

import io.sluice.shuffle.internal.fetch.Cluster;
import io.sluice.shuffle.internal.owner.OwnerService;
import io.sluice.shuffle.internal.pool.Pool;
import io.sluice.shuffle.internal.transport.ReadBuffers;
import io.sluice.shuffle.internal.transport.Transport;
import java.io.IOException;
import java.util.List;

/** What a {@link ShuffleNode} runs in: one of Spark's executors, a test or a simulation. */
public interface NodeEnv extends Cluster, AutoCloseable {
  String executorId();

  /** The name under which this executor's service answers. */
  String serviceName();

  /** Where this executor's files are, as {@link #filesIn} takes it and as peers are told. */
  List<String> directories();

  /** Throws the reason, if a transport may not run here. */
  default void admit(String transport) throws IOException {}

  /** Starts a one-sided transport, or throws the reason why it cannot run. */
  Transport open(String transport, Pool pool, ReadBuffers buffers) throws IOException;

  /** Lets peers reach the service. Nothing needs closing before this is called. */
  void serve(OwnerService service) throws IOException;

  /** Whether anyone could read the pool without an adapter. */
  boolean hasLocalReaders();

  @Override
  void close();
}
