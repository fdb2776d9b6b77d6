package io.sluice.it.host

import io.sluice.it.contract._

class ShmTransportSuite extends TransportContract("shm")

class ShmFetchSuite extends FetchContract("shm")

class ShmPeerLossSuite extends PeerLossContract("shm")
