package io.sluice.cli.gds;

import io.sluice.cli.Command;
import io.sluice.cli.Json;
import io.sluice.gds.internal.parquet.Declined;
import io.sluice.gds.internal.posix.LocalPaths;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.ParseException;

/**
 * {@code bin/sluice plan FILE|FOLDER [--columns a,b] [--json]}: what a scan of a Parquet file would
 * read, or how much of a table it would take.
 */
final class PlanCommand {
  private PlanCommand() {}

  public static void main(String[] arguments) {
    Command.run("plan", arguments, PlanCommand::run);
  }

  private static int run(CommandLine line) throws IOException, ParseException {
    if (line.getArgList().size() != 1) {
      throw new ParseException("name one Parquet file, or the folder of a table");
    }
    String[] columns = line.getOptionValues("columns");
    String wanted = columns == null ? null : String.join(",", columns);
    Path path = locate(line.getArgList().get(0));
    if (Files.isDirectory(path)) {
      TablePlan plan = TablePlan.of(path, wanted);
      System.out.println(line.hasOption("json") ? Json.pretty(plan) : plan.describe());
      return 0;
    }
    try {
      FilePlan plan = FilePlan.of(path, wanted);
      System.out.println(line.hasOption("json") ? Json.pretty(plan) : plan.describe());
      return 0;
    } catch (Declined e) {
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
