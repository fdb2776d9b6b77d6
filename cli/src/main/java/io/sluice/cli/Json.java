package io.sluice.cli;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.List;

/** The one mapper, which Spark ships. */
public final class Json {
  public static final ObjectMapper MAPPER = new ObjectMapper();

  private Json() {}

  /** For what a task has encoded, since the user's Kryo could not carry a record. */
  public static <T> List<T> readAll(Collection<String> texts, Class<T> type) {
    try {
      return MAPPER.readerForListOf(type).readValue("[" + String.join(",", texts) + "]");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static String pretty(Object value) throws IOException {
    return MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(value);
  }
}
