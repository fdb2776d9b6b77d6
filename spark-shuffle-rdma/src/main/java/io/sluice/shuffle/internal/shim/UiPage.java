package io.sluice.shuffle.internal.shim;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.function.Supplier;
import org.apache.spark.ui.SparkUITab;
import org.apache.spark.ui.UIUtils;
import org.apache.spark.ui.WebUIPage;
import scala.Function0;
import scala.Option;
import scala.collection.immutable.Seq;
import scala.xml.Node;
import scala.xml.Unparsed;

/** A page of Spark's UI, under either Scala and either name of the servlet API. */
public final class UiPage extends WebUIPage implements RenderInSpark3 {
  private final Method frame =
      SparkMembers.findMethod(UIUtils.class, "headerSparkPage", 8)
          .orElseGet(() -> SparkMembers.method(UIUtils.class, "headerSparkPage", 7));
  private final SparkUITab tab;
  private final String title;
  private final Supplier<String> html;

  public UiPage(SparkUITab tab, String title, Supplier<String> html) {
    super("");
    this.tab = tab;
    this.title = title;
    this.html = html;
  }

  @Override
  public Seq<Node> render(jakarta.servlet.http.HttpServletRequest request) {
    return framed(request);
  }

  @Override
  public Seq<Node> render(javax.servlet.http.HttpServletRequest request) {
    return framed(request);
  }

  @SuppressWarnings("unchecked")
  private Seq<Node> framed(Object request) {
    Function0<Object> content = () -> new Unparsed(html.get());
    Object[] arguments = {request, title, content, tab, Option.empty(), false, false, false};
    Object page =
        SparkMembers.call(frame, null, Arrays.copyOf(arguments, frame.getParameterCount()));
    return (Seq<Node>) page; // Spark serves its toString, so it must stay the element that it is.
  }
}
