package io.sluice.cli.qualify;

import io.sluice.cli.Command;
import io.sluice.cli.Json;
import io.sluice.cli.logs.EventLog;
import java.io.IOException;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.ParseException;

/** {@code bin/sluice qualify}. */
public final class Qualify {
  private Qualify() {}

  public static void main(String[] arguments) {
    Command.run("qualify", arguments, Qualify::run);
  }

  private static int run(CommandLine line) throws IOException, ParseException {
    if (line.getArgList().size() != 1) {
      throw new ParseException("name one event log, or one folder that holds many");
    }
    EventLog log = EventLog.at(line.getArgList().get(0));
    if (log.isHistory()) {
      Ranking ranking = Ranking.of(log);
      System.out.println(line.hasOption("json") ? Json.pretty(ranking) : ranking.asText());
    } else {
      Verdict verdict = Verdict.of(log.read());
      System.out.println(line.hasOption("json") ? Json.pretty(verdict) : verdict.asText());
    }
    return 0;
  }
}
