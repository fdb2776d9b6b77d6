package io.sluice.shuffle.internal.spark;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.FieldRefEntry;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;

/**
 * Finds, at start, what Sluice uses of Spark's internals that this Spark build lacks. The list of
 * what it uses is its own bytecode, so it cannot fall out of date.
 */
final class LinkageCheck {
  private static final String SPARK_FACING = "io/sluice/shuffle/internal/spark/";

  private final ClassLoader loader;
  private final Set<String> seen = new HashSet<>();
  private final Set<String> missing = new TreeSet<>();

  private LinkageCheck(ClassLoader loader) {
    this.loader = loader;
  }

  /** The members of Spark that are missing, for a class and the Spark-facing ones that it uses. */
  static Set<String> missingFor(Class<?> root, ClassLoader loader) {
    LinkageCheck check = new LinkageCheck(loader);
    check.visit(root.getName().replace('.', '/'));
    return check.missing;
  }

  private void visit(String className) {
    if (!seen.add(className)) {
      return;
    }
    try (InputStream in = loader.getResourceAsStream(className + ".class")) {
      for (PoolEntry entry :
          ClassFile.of().parse(requireNonNull(in).readAllBytes()).constantPool()) {
        if (entry instanceof ClassEntry used && used.asInternalName().startsWith(SPARK_FACING)) {
          visit(used.asInternalName());
        } else if (entry instanceof MemberRefEntry member
            && member.owner().asInternalName().startsWith("org/apache/spark/")) {
          resolve(member);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void resolve(MemberRefEntry member) {
    String ownerName = member.owner().asInternalName().replace('/', '.');
    String name = member.name().stringValue();
    String descriptor = member.type().stringValue();
    MethodHandles.Lookup lookup = MethodHandles.lookup();
    try {
      Class<?> owner = Class.forName(ownerName, false, loader);
      if (member instanceof FieldRefEntry) {
        Class<?> type =
            MethodType.fromMethodDescriptorString("()" + descriptor, loader).returnType();
        var _ = lookup.findStaticGetter(owner, name, type);
      } else {
        MethodType type = MethodType.fromMethodDescriptorString(descriptor, loader);
        var _ =
            name.equals("<init>")
                ? lookup.findConstructor(owner, type)
                : lookup.findStatic(owner, name, type);
      }
    } catch (IllegalAccessException _) {
      // The member exists: it is protected, or not static.
    } catch (ReflectiveOperationException | TypeNotPresentException | LinkageError _) {
      missing.add(ownerName + "." + name);
    }
  }
}
