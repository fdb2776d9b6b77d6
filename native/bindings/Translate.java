import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.lang.foreign.AddressLayout;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.GroupLayout;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.SequenceLayout;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Writes bindings that Java 17 can load, with the sizes, offsets, constants and signatures that it
 * finds in jextract's compiled classes. {@code regenerate} runs it.
 */
final class Translate {
  private static final int MOST_ARGUMENTS = 6;

  private final Set<String> settingErrno =
      Set.copyOf(Files.readAllLines(Path.of("errno.functions")));
  private final Path folder;
  private final String javaPackage;

  private Translate(Path output, String javaPackage) throws IOException {
    this.folder = Files.createDirectories(output.resolve(javaPackage.replace('.', '/')));
    this.javaPackage = javaPackage;
  }

  /** Takes the output folder, the file of symbols, their package, its class, and its Library. */
  public static void main(String[] arguments) throws Exception {
    Translate translate = new Translate(Path.of(arguments[0]), arguments[2]);
    Class<?> header = translate.load(arguments[3]);
    StringBuilder constants = new StringBuilder();
    StringBuilder functions = new StringBuilder();
    for (String line : Files.readAllLines(Path.of(arguments[1]))) {
      String name = line.substring(line.indexOf(' ') + 1);
      switch (line.substring("--include-".length(), line.indexOf(' '))) {
        case "constant" -> constants.append(constant(name, value(header, name)));
        case "function" -> functions.append(translate.function(header, name, arguments[4]));
        case "struct", "union" -> translate.write(name, struct(translate.load(name)));
        case "typedef" -> {} // jextract needs it for a member that Sluice never looks into.
        default -> throw new IllegalArgumentException("cannot translate " + line);
      }
    }
    translate.write(arguments[3], constants.append(functions).toString());
  }

  private Class<?> load(String name) throws ClassNotFoundException {
    return Class.forName(javaPackage + "." + name);
  }

  private void write(String name, String body) throws IOException {
    Files.writeString(
        folder.resolve(name + ".java"),
        """
        // Generated from jextract's output by native/bindings/regenerate.
        package %s;

        import io.sluice.internal.ffi.*;

        @javax.annotation.processing.Generated("jextract")
        @SuppressWarnings("try")
        final class %s {
        %s}
        """
            .formatted(javaPackage, name, indented(body)));
  }

  private static String constant(String name, Object value) {
    return value instanceof Long
        ? "static final long %s = %sL;\n".formatted(name, value)
        : "static final int %s = %s;\n".formatted(name, (Integer) value);
  }

  private String function(Class<?> header, String name, String library) throws Exception {
    Optional<Class<?>> variadic =
        nested(header, name).filter(type -> has(type, "address") && has(type, "makeInvoker"));
    // Sluice's variadic functions, open and fcntl, take one more int.
    FunctionDescriptor signature =
        variadic.isPresent()
            ? ((FunctionDescriptor) field(variadic.get(), "BASE_DESC"))
                .appendArgumentLayouts(ValueLayout.JAVA_INT)
            : (FunctionDescriptor) value(header, name + "$descriptor");
    return "\nprivate static final Symbol %s = new Symbol(%s, \"%s\");\n"
            .formatted(name, library, name)
        + caller(name, signature, Optional.of(name), settingErrno.contains(name));
  }

  /** Without a symbol, the method takes the function's address first. */
  private static String caller(
      String name, FunctionDescriptor signature, Optional<String> symbol, boolean setsErrno) {
    List<String> parameters =
        new ArrayList<>(symbol.isEmpty() ? List.of("Memory function") : List.of());
    List<String> words = new ArrayList<>();
    List<String> pins = new ArrayList<>();
    for (MemoryLayout argument : signature.argumentLayouts()) {
      String type = typeOf(argument).orElseThrow();
      String word = "a" + words.size();
      parameters.add(type + " " + word);
      if (type.equals("Memory")) {
        pins.add("Pin p%s = %s.pin()".formatted(words.size(), word));
      }
      // The only narrow arguments are unsigned bytes.
      words.add(
          word + (type.equals("Memory") ? ".address()" : type.equals("byte") ? " & 0xff" : ""));
    }
    if (words.size() > MOST_ARGUMENTS) {
      throw new IllegalArgumentException(name + " has too many arguments for Calls");
    }
    String all =
        IntStream.range(0, MOST_ARGUMENTS)
            .mapToObj(i -> i < words.size() ? words.get(i) : "0")
            .collect(joining(", "));
    String result = signature.returnLayout().map(Translate::resultType).orElse("void");
    String call = symbol.map(each -> each + ".call(").orElse("Symbol.call(function, ") + all + ")";
    String statement =
        setsErrno
            ? "return io.sluice.internal.linux.ErrnoCall.for%s(%s, %s);"
                .formatted(capitalized(result), name, all)
            : switch (result) {
              case "void" -> call + ";";
              case "long" -> "return " + call + ";";
              case "Memory" -> "return Memory.at(" + call + ");";
              default -> "return (" + result + ") " + call + ";";
            };
    return "static %s %s(%s)%s {\n%s}\n"
        .formatted(
            result,
            name,
            String.join(", ", parameters),
            setsErrno ? " throws io.sluice.internal.linux.ErrnoException" : "",
            indented(
                pins.isEmpty()
                    ? statement
                    : "try (%s) {\n  %s\n}".formatted(String.join("; ", pins), statement)));
  }

  /** A struct of two ints comes back in one register, with its first member in the lower half. */
  private static String resultType(MemoryLayout result) {
    boolean twoInts =
        result instanceof GroupLayout group
            && group.memberLayouts().stream()
                .map(Translate::typeOf)
                .toList()
                .equals(List.of(Optional.of("int"), Optional.of("int")));
    return twoInts ? "long" : typeOf(result).orElseThrow();
  }

  private static String struct(Class<?> type) throws Exception {
    StringBuilder text = new StringBuilder();
    text.append("static final long SIZE = %s;\n".formatted(value(type, "sizeof")));
    text.append("static Memory allocate(Arena arena) { return arena.allocate(SIZE); }\n");
    text.append(
        "static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }\n");
    text.append(
        "static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }\n");
    List<String> members = new ArrayList<>();
    for (String name : memberNames(type)) {
      MemoryLayout layout = (MemoryLayout) value(type, name + "$layout");
      members.add("new Member(\"%1$s\", %1$s$offset, %2$s)".formatted(name, layout.byteSize()));
      text.append(
          "\nstatic final long %s$offset = %s;\n".formatted(name, value(type, name + "$offset")));
      text.append(accessors(name, layout));
      Optional<Class<?>> inner = nested(type, name);
      if (inner.isPresent()) {
        text.append(innerClass(inner.get()));
      }
    }
    return text.append(
            "\nstatic java.util.List<Member> members() {\n  return java.util.List.of(\n%s);\n}\n"
                .formatted(members.stream().map(each -> "      " + each).collect(joining(",\n"))))
        .toString();
  }

  /** For a member that is a struct or a union without a name, or that points to a function. */
  private static String innerClass(Class<?> type) throws Exception {
    String body;
    if (has(type, "sizeof")) {
      body = struct(type);
    } else {
      FunctionDescriptor signature = (FunctionDescriptor) value(type, "descriptor");
      if (signature.argumentLayouts().size() > MOST_ARGUMENTS) {
        return "";
      }
      body = caller("invoke", signature, Optional.empty(), false);
    }
    return "static final class %s {\n%s}\n".formatted(type.getSimpleName(), indented(body));
  }

  private static String accessors(String name, MemoryLayout layout) {
    Optional<String> type = typeOf(layout);
    if (type.isPresent()) {
      return """
          static %2$s %1$s(Memory struct) { return struct.get%3$s(%1$s$offset); }
          static void %1$s(Memory struct, %2$s value) { struct.set%3$s(%1$s$offset, value); }
          """
          .formatted(
              name, type.get(), type.get().equals("Memory") ? "Pointer" : capitalized(type.get()));
    }
    String whole =
        "static Memory %1$s(Memory struct) { return struct.asSlice(%1$s$offset, %2$s); }\n"
            .formatted(name, layout.byteSize());
    return layout instanceof SequenceLayout array
            && array.elementLayout() instanceof GroupLayout element
        ? whole
            + "static Memory %1$s(Memory struct, long index) { return %1$s(struct).asSlice(index * %2$s, %2$s); }\n"
                .formatted(name, element.byteSize())
        : whole;
  }

  private static List<String> memberNames(Class<?> type) {
    return Arrays.stream(type.getDeclaredMethods())
        .map(Method::getName)
        .filter(name -> name.endsWith("$offset"))
        .map(name -> name.substring(0, name.indexOf('$')))
        .sorted(
            comparing((String name) -> (Long) value(type, name + "$offset"))
                .thenComparing(name -> name))
        .toList();
  }

  /** The Java type of what fits a general register. */
  private static Optional<String> typeOf(MemoryLayout layout) {
    return switch (layout) {
      case AddressLayout _ -> Optional.of("Memory");
      case ValueLayout.OfByte _, ValueLayout.OfShort _, ValueLayout.OfInt _, ValueLayout.OfLong _ ->
          Optional.of(((ValueLayout) layout).carrier().getName());
      default -> Optional.empty();
    };
  }

  private static Optional<Class<?>> nested(Class<?> outer, String name) {
    return Arrays.stream(outer.getDeclaredClasses())
        .filter(type -> type.getSimpleName().equals(name))
        .findAny();
  }

  private static boolean has(Class<?> type, String method) {
    return Arrays.stream(type.getDeclaredMethods()).anyMatch(each -> each.getName().equals(method));
  }

  private static Object value(Class<?> type, String method) {
    try {
      Method getter = type.getMethod(method);
      getter.setAccessible(true);
      return getter.invoke(null);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Object field(Class<?> type, String name) throws ReflectiveOperationException {
    var field = type.getDeclaredField(name);
    field.setAccessible(true);
    return field.get(null);
  }

  private static String capitalized(String word) {
    return Character.toUpperCase(word.charAt(0)) + word.substring(1);
  }

  private static String indented(String text) {
    return text.indent(2).replaceAll("(?m)^ +$", "");
  }
}
