package java.util.zip;

import jdk.internal.misc.Unsafe;

final class CRC32Patch {
    private static final int POLYNOMIAL = 0xEDB88320;

    private static int update(int crc, int value) {
        int bits = ~crc ^ value & 0xFF;
        for (int i = 0; i < 8; i++) bits = bits >>> 1 ^ POLYNOMIAL & -(bits & 1);
        return ~bits;
    }

    private static int updateBytes0(int crc, byte[] bytes, int offset, int length) {
        for (int i = 0; i < length; i++) crc = update(crc, bytes[offset + i]);
        return crc;
    }

    private static int updateByteBuffer0(int crc, long address, int offset, int length) {
        for (int i = 0; i < length; i++) crc = update(crc, Unsafe.getUnsafe().getByte(address + offset + i));
        return crc;
    }
}
