package io.sluice.cli;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;

/** The one mapper, which Spark ships. */
public final class Json {
  public static final ObjectMapper MAPPER = new ObjectMapper();

  private Json() {}

  public static String pretty(Object value) throws IOException {
    return MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(value);
  }
}
