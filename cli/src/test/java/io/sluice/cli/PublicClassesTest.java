package io.sluice.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A program that was written against a release keeps compiling and linking. {@code released.txt} is
 * what {@code javap -protected -constants} printed for the public classes of commit abbf384.
 */
class PublicClassesTest {
  private static final Pattern NAME = Pattern.compile("io\\.sluice\\.[\\w.$]+");

  static Stream<String> released() throws IOException {
    return Stream.of(
        Files.readString(Path.of("src/test/resources/released.txt")).split("(?<=\n}\n)"));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("released")
  void aClassHasLostNothingAndAsksNoMoreOfThoseWhoImplementIt(String declaration) {
    String name = NAME.matcher(declaration).results().findFirst().orElseThrow().group();
    StringWriter text = new StringWriter();
    PrintWriter out = new PrintWriter(text);
    String classPath = System.getProperty("java.class.path");
    ToolProvider.findFirst("javap")
        .orElseThrow()
        .run(out, out, "-protected", "-constants", "-cp", classPath, name);

    List<String> then = declaration.lines().toList();
    List<String> now = text.toString().lines().toList();
    then.forEach(line -> assertTrue(now.contains(line), name + " has lost" + line));
    assertEquals(
        List.of(),
        now.stream().filter(line -> line.contains(" abstract ") && !then.contains(line)).toList());
  }
}
