package io.sluice.it.rig

import java.net.URI
import java.nio.file.Path
import scala.sys.process._

/** Headless Chromium. */
object Browser {

  /** The page's DOM once its scripts have run. It also leaves a picture of it. */
  def open(url: String, picture: String): String =
    Seq(
      "timeout",
      "120",
      "chromium",
      "--headless",
      "--no-sandbox",
      "--disable-gpu",
      "--disable-background-networking",
      "--no-proxy-server",
      s"--user-data-dir=${Os.newDirectory()}",
      "--window-size=1200,960",
      "--virtual-time-budget=3000",
      s"--screenshot=${Path.of(picture).toAbsolutePath}",
      "--dump-dom",
      url
    ).!!(ProcessLogger(_ => ()))

  /** The same for a server that may not have the page yet. */
  def openWhenUp(url: String, picture: String): String = {
    Os.eventually(URI.create(url).toURL.openStream.close())
    open(url, picture)
  }
}
