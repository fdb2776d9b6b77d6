package io.sluice.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.GroupLayout;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.PaddingLayout;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Has the C compiler confirm every size, offset and constant in the generated bindings. */
class LayoutTest {
  @TempDir Path directory;

  /** C expressions, and the values that the bindings hold for them. */
  private final Map<String, Long> bound = new LinkedHashMap<>();

  @Test
  void libcMatchesTheSystemHeaders() throws Exception {
    collect("libc", "io.sluice.internal.linux", "LibC");
    assertTrue(bound.containsKey("offsetof(struct pollfd, events)"));
    compareWithC("libc");
  }

  @Test
  void verbsMatchTheSystemHeaders() throws Exception {
    collect("verbs", "io.sluice.internal.verbs", "LibVerbs");
    for (String relied :
        List.of(
            "offsetof(struct ibv_device_attr, max_qp_rd_atom)",
            "offsetof(struct ibv_port_attr, max_msg_sz)",
            "offsetof(struct ibv_qp_attr, cap.max_send_wr)",
            "offsetof(struct ibv_context, ops.post_send)",
            "offsetof(struct ibv_send_wr, wr.rdma.rkey)",
            "IBV_WR_RDMA_READ")) {
      assertTrue(bound.containsKey(relied), relied);
    }
    compareWithC("verbs");
  }

  @Test
  void cudaMatchesItsHeaders() throws Exception {
    collect("cuda-driver", "io.sluice.internal.cuda", "LibCuda");
    assertTrue(bound.containsKey("CUDA_SUCCESS"));
    compareWithC("cuda-driver");
  }

  @Test
  void cuFileMatchesItsHeaders() throws Exception {
    collect("cufile-api", "io.sluice.internal.cufile", "LibCuFile");
    for (String relied :
        List.of(
            "offsetof(struct CUfileDescr_t, handle.fd)",
            "offsetof(struct CUfileDescr_t, fs_ops)",
            "offsetof(struct CUfileFSOps, fs_type)",
            "offsetof(struct CUfileFSOps, getRDMADeviceList)",
            "offsetof(struct CUfileFSOps, getRDMADevicePriority)",
            "offsetof(struct CUfileFSOps, read)",
            "offsetof(struct CUfileFSOps, write)",
            "offsetof(struct CUfileIOParams, u.batch.size)",
            "offsetof(struct CUfilePerGpuStats, n_posix_reads)")) {
      assertTrue(bound.containsKey(relied), relied);
    }
    compareWithC("cufile-api");
  }

  private void collect(String header, String javaPackage, String headerClass) throws Exception {
    for (String line : Files.readAllLines(Path.of("bindings", header + ".symbols"))) {
      String kind = line.substring("--include-".length(), line.indexOf(' '));
      String name = line.substring(line.indexOf(' ') + 1);
      switch (kind) {
        case "constant" ->
            bound.put(name, ((Number) call(javaPackage + "." + headerClass, name)).longValue());
        case "struct", "union" -> {
          GroupLayout layout = (GroupLayout) call(javaPackage + "." + name, "layout");
          bound.put("sizeof(" + kind + " " + name + ")", layout.byteSize());
          collectMembers(kind + " " + name, "", 0, layout);
        }
        default -> {}
      }
    }
  }

  private void collectMembers(String type, String prefix, long base, GroupLayout group) {
    for (int i = 0; i < group.memberLayouts().size(); i++) {
      MemoryLayout member = group.memberLayouts().get(i);
      if (member instanceof PaddingLayout) {
        continue;
      }
      long offset = base + group.byteOffset(MemoryLayout.PathElement.groupElement(i));
      String name = member.name().orElseThrow();
      boolean anonymous = name.startsWith("$anon$");
      if (!anonymous) {
        bound.put("offsetof(%s, %s)".formatted(type, prefix + name), offset);
        bound.put("sizeof(((%s *) 0)->%s)".formatted(type, prefix + name), member.byteSize());
      }
      if (member instanceof GroupLayout inner) {
        collectMembers(type, anonymous ? prefix : prefix + name + ".", offset, inner);
      }
    }
  }

  private void compareWithC(String header) throws Exception {
    StringBuilder program = new StringBuilder();
    program.append(
        "#include \"%s.h\"\n#include <stddef.h>\n#include <stdio.h>\n".formatted(header));
    program.append("int main(void) {\n");
    bound.keySet().forEach(c -> program.append("printf(\"%ld\\n\", (long) (" + c + "));\n"));
    Path source = Files.writeString(directory.resolve("layout.c"), program.append("}\n"));
    String binary = directory.resolve("layout").toString();
    run("cc", "-Ibindings", "-o", binary, source.toString());

    List<String> printed = run(binary);
    assertEquals(bound.size(), printed.size());
    int line = 0;
    for (Map.Entry<String, Long> entry : bound.entrySet()) {
      assertEquals(Long.valueOf(printed.get(line++)), entry.getValue(), entry.getKey());
    }
  }

  private static Object call(String className, String name) throws ReflectiveOperationException {
    Method method = Class.forName(className).getMethod(name);
    method.setAccessible(true);
    return method.invoke(null);
  }

  private static List<String> run(String... command) throws Exception {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    List<String> output = process.inputReader().lines().toList();
    assertEquals(0, process.waitFor(), () -> String.join("\n", output));
    return output;
  }
}
