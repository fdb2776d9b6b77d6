package io.sluice.gds.internal.spark;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.reflect.ConstructorUtils;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import scala.Product;
import scala.collection.Iterable;
import scala.collection.Iterator;

/** Reaches members of Spark's whose signatures differ between its releases, or between Scalas. */
final class Reflection {
  private interface Access<T> {
    T run() throws ReflectiveOperationException;
  }

  private Reflection() {}

  static Object call(Object target, String method, Object... arguments) {
    return access(() -> MethodUtils.invokeMethod(target, method, arguments));
  }

  static Object construct(Class<?> type, Object... arguments) {
    return access(() -> ConstructorUtils.invokeConstructor(type, arguments));
  }

  /** The elements of the Scala collection that a method returns. */
  static List<Object> elements(Object target, String method) {
    List<Object> elements = new ArrayList<>();
    for (Iterator<?> each = ((Iterable<?>) call(target, method)).iterator(); each.hasNext(); ) {
      elements.add(each.next());
    }
    return elements;
  }

  /** Adds to the Scala sequence in a final field. */
  static void append(Object target, String field, Object element) {
    Iterable<?> old = (Iterable<?>) call(target, field);
    Object longer = old.toList().reverse().$colon$colon(element).reverse();
    access(
        () -> {
          FieldUtils.writeField(target, field, longer, /* forceAccess= */ true);
          return target;
        });
  }

  /** A case class's {@code copy(field = value)(secondList)}. */
  static Object copy(Object caseClass, String field, Object value, Object... secondList) {
    Product product = (Product) caseClass;
    Constructor<?> primary =
        Stream.of(product.getClass().getConstructors())
            .filter(each -> each.getParameterCount() == product.productArity() + secondList.length)
            .findFirst()
            .orElseThrow();
    List<Object> arguments = new ArrayList<>();
    for (int i = 0; i < product.productArity(); i++) {
      arguments.add(product.productElement(i));
    }
    arguments.set(
        Stream.of(primary.getParameters()).map(Parameter::getName).toList().indexOf(field), value);
    arguments.addAll(List.of(secondList));
    Object copy = access(() -> primary.newInstance(arguments.toArray()));
    if (copy instanceof LogicalPlan plan) {
      plan.copyTagsFrom((LogicalPlan) caseClass);
    }
    return copy;
  }

  private static <T> T access(Access<T> access) {
    try {
      return access.run();
    } catch (InvocationTargetException e) {
      // Scala declares no exceptions, and its callers must see them as they are.
      throw ExceptionUtils.<RuntimeException>rethrow(e.getTargetException());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("sluice-gds.jar does not fit this release of Spark", e);
    }
  }
}
