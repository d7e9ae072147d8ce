package java.util.zip;

import jdk.internal.misc.Unsafe;

final class Adler32Patch {
    private static final int MODULUS = 65521;

    private static int update(int adler, int value) {
        int low = ((adler & 0xFFFF) + (value & 0xFF)) % MODULUS;
        return ((adler >>> 16) + low) % MODULUS << 16 | low;
    }

    private static int updateBytes(int adler, byte[] bytes, int offset, int length) {
        for (int i = 0; i < length; i++) adler = update(adler, bytes[offset + i]);
        return adler;
    }

    private static int updateByteBuffer(int adler, long address, int offset, int length) {
        for (int i = 0; i < length; i++) {
            adler = update(adler, Unsafe.getUnsafe().getByte(address + offset + i));
        }
        return adler;
    }
}
