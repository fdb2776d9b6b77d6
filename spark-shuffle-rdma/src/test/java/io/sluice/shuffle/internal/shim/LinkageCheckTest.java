package io.sluice.shuffle.internal.shim;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.sluice.shuffle.internal.boot.SparkBootstrap;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Set;
import org.junit.jupiter.api.Test;

class LinkageCheckTest {
  @Test
  void nothingIsMissingInTheSparkThatSluiceIsBuiltFor() {
    assertEquals(
        Set.of(), LinkageCheck.missingFor(SparkBootstrap.class, getClass().getClassLoader()));
  }

  @Test
  void aMethodThatOnlyTheCommitCallsIsMissedAtStart() {
    // Renaming the call in Sluice's bytecode is the same as renaming the method in Spark.
    ClassLoader otherBuild =
        new ClassLoader(getClass().getClassLoader()) {
          @Override
          public InputStream getResourceAsStream(String name) {
            try (InputStream in = super.getResourceAsStream(name)) {
              String bytes = new String(in.readAllBytes(), ISO_8859_1);
              return new ByteArrayInputStream(
                  bytes.replace("FileAndCommit", "FileAndFinish").getBytes(ISO_8859_1));
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          }
        };
    assertEquals(
        Set.of("org.apache.spark.shuffle.IndexShuffleBlockResolver.writeMetadataFileAndFinish"),
        LinkageCheck.missingFor(SparkBootstrap.class, otherBuild));
  }
}
