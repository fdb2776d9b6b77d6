package io.sluice.shuffle.internal.notice;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sluice.shuffle.internal.notice.Notice.Extent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** An application's notices, by reason. However many executors have one, they take few words. */
final class NoticeSummary {
  static final int MOST_REASONS = 10;

  private static final String OTHER_REASONS = "for other reasons, which the executors' logs give";

  private record Group(Notice first, int others) {
    String sentence() {
      return others == 0
          ? first.sentence()
          : first.sentence(
              "executor %s at %s and %s more".formatted(first.executorId(), first.host(), others));
    }
  }

  @GuardedBy("this")
  private final Map<String, Group> byReason = new LinkedHashMap<>();

  /** Returns whether it is the first with its reason. */
  synchronized boolean add(Notice notice) {
    Notice kept =
        byReason.size() < MOST_REASONS || byReason.containsKey(notice.reason())
            ? notice
            : new Notice(Extent.READING, notice.executorId(), notice.host(), OTHER_REASONS);
    Group group =
        byReason.merge(
            kept.reason(),
            new Group(kept, 0),
            (earlier, same) -> new Group(earlier.first, earlier.others + 1));
    return group.others == 0;
  }

  synchronized boolean coverTheApplication() {
    return byReason.values().stream().anyMatch(group -> group.first.extent() == Extent.APPLICATION);
  }

  synchronized List<String> sentences() {
    return byReason.values().stream().map(Group::sentence).toList();
  }
}
