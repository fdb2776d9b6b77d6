package io.sluice.cli.doctor;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds the key that a mistyped one stands for. */
final class Spelling {
  private Spelling() {}

  /** A question that names the nearest of some names, after a space; or nothing if none is near. */
  static String suggestion(String typed, List<String> names) {
    Function<String, Integer> distance =
        name ->
            LevenshteinDistance.getDefaultInstance()
                .apply(typed.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT));
    return names.stream()
        .min(Comparator.comparing(distance))
        .filter(name -> distance.apply(name) <= 3)
        .map(name -> " Did you mean " + name + "?")
        .orElse("");
  }
}
