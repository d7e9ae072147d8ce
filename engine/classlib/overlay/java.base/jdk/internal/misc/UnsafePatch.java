package jdk.internal.misc;

import java.util.HashMap;
import jdk.internal.darn.Vm;

/** Memory outside the heap is really inside it, so that it rolls back: arrays, which never move, kept by address. */
final class UnsafePatch {
    private static HashMap<Long, byte[]> blocks;

    private synchronized long allocateMemory0(long size) {
        if (size > Integer.MAX_VALUE) return 0;
        if (blocks == null) blocks = new HashMap<>();
        byte[] block = new byte[(int) size];
        blocks.put(Vm.addressOf(block), block);
        return Vm.addressOf(block);
    }

    private synchronized long reallocateMemory0(long address, long size) {
        long moved = allocateMemory0(size);
        if (moved != 0) {
            byte[] old = blocks.remove(address);
            System.arraycopy(old, 0, blocks.get(moved), 0, Math.min(old.length, (int) size));
        }
        return moved;
    }

    private synchronized void freeMemory0(long address) {
        blocks.remove(address);
    }
}
