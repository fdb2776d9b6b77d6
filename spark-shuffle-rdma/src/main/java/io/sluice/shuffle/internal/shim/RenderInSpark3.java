package io.sluice.shuffle.internal.shim;

import javax.servlet.http.HttpServletRequest;
import scala.xml.Node;

/** Scala 2.12 means another class by {@code Seq}. This has javac add the method that it calls. */
interface RenderInSpark3 {
  scala.collection.Seq<Node> render(HttpServletRequest request);
}
