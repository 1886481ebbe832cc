import TestSupport
import Testing

@Suite struct SimulationTests {
  @Test(arguments: 1...rounds("TRANSIT_SIMULATION_SEEDS", default: 3)) func replicasConverge(seed: Int) throws {
    var simulation = try Simulation(seed: seed)
    for _ in 0..<45 { try simulation.step() }
    try simulation.settle()
    try simulation.check()
  }
}
