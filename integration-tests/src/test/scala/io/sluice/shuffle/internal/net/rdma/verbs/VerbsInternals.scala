package io.sluice.shuffle.internal.net.rdma.verbs

import scala.util.Random

import org.apache.commons.lang3.reflect.FieldUtils

import io.sluice.shuffle.internal.net.rdma.{Link, Transport}

/** Lets the suites dial in ways that the product never does. */
object VerbsInternals {

  /** Connects as if the device had very small limits. */
  def connectSmall(from: Transport, to: Transport): Link = {
    val limits = new io.sluice.internal.verbs.Device.Limits(true, true, 16, 3, 3, 1, 1, 1000, 1024)
    attachment(from).connect(VerbsAddress.decode(to.address), QueueSizes.fit(limits, 1))
  }

  /** Connects under a new identity, so that the owner keeps the earlier connections too. */
  def connectAsStranger(from: Transport, to: Transport): Link = {
    FieldUtils.writeField(
      FieldUtils.readField(attachment(from), "dialer", true),
      "identity",
      Random.nextLong(),
      true)
    from.connect(to.address)
  }

  private def attachment(transport: Transport) =
    FieldUtils.readField(transport, "attachment", true).asInstanceOf[PortAttachment]

  def withWrongToken(address: Array[Byte]): Array[Byte] =
    changed(address, Some(ConnectToken.random()), 0)

  def withWrongKey(address: Array[Byte]): Array[Byte] = changed(address, None, 1)

  def secrets(address: Array[Byte]): Seq[String] = {
    val token = VerbsAddress.decode(address).token
    Seq(token.high, token.low).flatMap(half => Seq(half.toString, half.toHexString))
  }

  private def changed(
      address: Array[Byte],
      other: Option[ConnectToken],
      keyFlip: Int): Array[Byte] = {
    val real = VerbsAddress.decode(address)
    import real._
    new VerbsAddress(
      listener,
      other.getOrElse(token),
      readDepth,
      poolAddress,
      poolSize,
      remoteKey ^ keyFlip).encode
  }
}
