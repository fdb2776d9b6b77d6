package io.sluice.cli.gds;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.sluice.gds.internal.parquet.Declined;
import io.sluice.gds.internal.posix.LocalPaths;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;

/**
 * {@code bin/sluice plan FILE [--columns a,b] [--json]}: what a scan of a Parquet file would read.
 */
final class PlanCommand {
  private static final Options OPTIONS =
      new Options().addOption(null, "columns", true, "").addOption(null, "json", false, "");

  private PlanCommand() {}

  public static void main(String[] arguments) {
    try {
      CommandLine line = new DefaultParser().parse(OPTIONS, arguments);
      if (line.getArgList().size() != 1) {
        throw new ParseException("name one Parquet file");
      }
      String[] columns = line.getOptionValues("columns");
      FilePlan plan =
          FilePlan.of(
              locate(line.getArgList().getFirst()),
              columns == null ? null : String.join(",", columns));
      System.out.println(
          line.hasOption("json")
              ? new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(plan)
              : plan.describe());
    } catch (ParseException e) {
      fail(2, e.getMessage() + "\nusage: bin/sluice plan FILE [--columns a,b] [--json]");
    } catch (Declined e) {
      fail(1, "a scan would decline this file; " + e.getMessage());
    } catch (IOException | IllegalArgumentException e) {
      fail(1, String.valueOf(e.getMessage()));
    }
  }

  private static void fail(int status, String message) {
    System.err.println("sluice: " + message);
    System.exit(status);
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
