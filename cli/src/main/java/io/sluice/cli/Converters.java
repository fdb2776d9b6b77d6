package io.sluice.cli;

import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Kinds of value that the options of several commands take. */
public final class Converters {
  private Converters() {}

  /** Text without the spaces around it. */
  public static final class Stripped implements ITypeConverter<String> {
    @Override
    public String convert(String typed) {
      return typed.strip();
    }
  }

  /** A number of rounds, hosts or the like. */
  public static final class Count implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String typed) {
      if (!typed.strip().matches("0*[1-9]\\d{0,3}")) {
        throw new TypeConversionException("'" + typed + "' is no whole number from 1 to 9999");
      }
      return Integer.valueOf(typed.strip());
    }
  }
}
