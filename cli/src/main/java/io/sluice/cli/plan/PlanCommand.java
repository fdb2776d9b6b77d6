package io.sluice.cli.plan;

import io.sluice.cli.Json;
import io.sluice.cli.Subcommand;
import io.sluice.gds.internal.parquet.DeclinedException;
import io.sluice.gds.internal.posix.LocalPaths;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code bin/sluice plan}. */
@Command(
    name = "plan",
    description = "Show what the GPU scan would read of a Parquet file, or take of a table.",
    footer = "bin/sluice plan /data/store_sales --columns ss_item_sk,ss_quantity")
public final class PlanCommand implements Subcommand, Callable<Integer> {
  @Parameters(paramLabel = "FILE|FOLDER", description = "a Parquet file, or the folder of a table")
  private String place = "";

  @Option(
      names = "--columns",
      paramLabel = "LIST",
      description = "only these columns, separated by commas")
  private List<String> columns = new ArrayList<>();

  @Option(names = "--json", description = "print JSON")
  private boolean json;

  @Override
  public Integer call() throws IOException {
    String wanted = columns.isEmpty() ? null : String.join(",", columns);
    Path path = locate(place);
    if (Files.isDirectory(path)) {
      TablePlan plan = TablePlan.of(path, wanted);
      System.out.println(json ? Json.pretty(plan) : plan.describe());
      return 0;
    }
    try {
      FilePlan plan = FilePlan.of(path, wanted);
      System.out.println(json ? Json.pretty(plan) : plan.describe());
      return 0;
    } catch (DeclinedException e) {
      throw new IOException("a scan would decline this file; " + e.getMessage(), e);
    }
  }

  /**
   * A URI is taken as Spark takes it, with nothing escaped; failing that, as a browser writes it.
   */
  private static Path locate(String typed) throws IOException {
    if (!typed.matches("(?s)[A-Za-z][A-Za-z0-9+.-]*:/.*")) {
      return Path.of(typed).toAbsolutePath();
    }
    URI uri = new org.apache.hadoop.fs.Path(typed).toUri();
    LocalPaths.refuseHost(uri);
    if (!uri.getScheme().matches("(?i)gds|file")
        || !(uri.getAuthority() == null || uri.getAuthority().equals("localhost"))) {
      throw new IOException(
          typed + " is not on a mount of this host. Give a path, or a gds:/// or file:/// URI.");
    }
    Path literal = Path.of(uri.getPath());
    return Files.exists(literal) || !typed.contains("%")
        ? literal
        : Path.of(URI.create(typed).getPath());
  }
}
