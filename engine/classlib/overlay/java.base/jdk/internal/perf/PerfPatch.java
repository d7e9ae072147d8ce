package jdk.internal.perf;

import java.nio.ByteBuffer;

final class PerfPatch {
    /** No tool reads the counters, so any memory will do for one. */
    public ByteBuffer createLong(String name, int variability, int units, long value) {
        return ByteBuffer.allocate(Long.BYTES);
    }
}
