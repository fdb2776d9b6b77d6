package io.sluice.it.verbs

import io.sluice.it.contract._

class VerbsFetchSuite extends FetchContract("verbs")

class VerbsPeerLossSuite extends PeerLossContract("verbs")
