package io.sluice.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.sluice.internal.ffi.Member;
import io.sluice.internal.linux.OpenFile;
import java.lang.reflect.Field;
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
    bound.put("O_DIRECT", (long) OpenFile.O_DIRECT);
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
            "offsetof(struct ibv_qp_cap, max_send_wr)",
            "offsetof(struct ibv_context, async_fd)",
            "offsetof(struct ibv_context_ops, post_send)",
            "offsetof(struct ibv_send_wr, wr.rdma.rkey)",
            "IBV_WR_RDMA_READ")) {
      assertTrue(bound.containsKey(relied), relied);
    }
    // A context ends with a mutex, which is larger on aarch64. Sluice never allocates a context,
    // and
    // reads only what comes before.
    bound.keySet().removeIf(c -> c.matches(".*(__pthread|ibv_context.*(mutex|abi_compat)).*"));
    bound.remove("sizeof(struct ibv_context)");
    compareWithC("verbs");
  }

  @Test
  void cudaMatchesItsHeaders() throws Exception {
    needCudaHeaders();
    collect("cuda-driver", "io.sluice.internal.cuda", "LibCuda");
    assertTrue(bound.containsKey("CUDA_SUCCESS"));
    compareWithC("cuda-driver");
  }

  @Test
  void cuFileMatchesItsHeaders() throws Exception {
    needCudaHeaders();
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

  private static void needCudaHeaders() {
    assumeTrue(
        System.getenv("CPATH") != null, "CPATH does not name CUDA's headers; bin/sluice test does");
  }

  private void collect(String header, String javaPackage, String headerClass) throws Exception {
    for (String line : Files.readAllLines(Path.of("bindings", header + ".symbols"))) {
      String kind = line.substring("--include-".length(), line.indexOf(' '));
      String name = line.substring(line.indexOf(' ') + 1);
      switch (kind) {
        case "constant" ->
            bound.put(name, constant(Class.forName(javaPackage + "." + headerClass), name));
        case "struct", "union" -> {
          Class<?> struct = Class.forName(javaPackage + "." + name);
          bound.put("sizeof(" + kind + " " + name + ")", constant(struct, "SIZE"));
          collectMembers(kind + " " + name, "", 0, struct);
        }
        default -> {}
      }
    }
  }

  private void collectMembers(String type, String prefix, long base, Class<?> struct)
      throws Exception {
    Method members = struct.getDeclaredMethod("members");
    members.setAccessible(true);
    for (Object each : (List<?>) members.invoke(null)) {
      Member member = (Member) each;
      String path = prefix + member.name();
      bound.put("offsetof(%s, %s)".formatted(type, path), base + member.offset());
      bound.put("sizeof(((%s *) 0)->%s)".formatted(type, path), member.size());
      for (Class<?> inner : struct.getDeclaredClasses()) {
        // The class of a member that points to a function has no fields.
        if (inner.getSimpleName().equals(member.name()) && inner.getDeclaredFields().length > 0) {
          collectMembers(type, path + ".", base + member.offset(), inner);
        }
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
    String emulated = System.getProperty("sluice.emulated");
    if (emulated == null) {
      run("cc", "-Ibindings", "-o", binary, source.toString());
    } else {
      run(
          "aarch64-linux-gnu-gcc",
          "--sysroot=" + emulated,
          "-Ibindings",
          "-o",
          binary,
          source.toString());
    }

    List<String> printed = emulated == null ? run(binary) : run("qemu-aarch64", binary);
    assertEquals(bound.size(), printed.size());
    int line = 0;
    for (Map.Entry<String, Long> entry : bound.entrySet()) {
      assertEquals(Long.valueOf(printed.get(line++)), entry.getValue(), entry.getKey());
    }
  }

  private static long constant(Class<?> type, String name) throws ReflectiveOperationException {
    Field field = type.getDeclaredField(name);
    field.setAccessible(true);
    return field.getLong(null);
  }

  private static List<String> run(String... command) throws Exception {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    List<String> output = process.inputReader().lines().toList();
    assertEquals(0, process.waitFor(), () -> String.join("\n", output));
    return output;
  }
}
