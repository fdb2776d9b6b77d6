package io.sluice.gds.internal.parquet;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column or a field that a scan wants. It need not be in the file.
 *
 * @param id a Parquet field id, which then counts in place of the name
 * @param fields the wanted ones of a struct, or of a list's structs; {@code key} and {@code value}
 *     for a map. None means all.
 */
public record WantedColumn(String name, @Nullable Integer id, List<WantedColumn> fields) {}
