package java.io;

import jdk.internal.darn.Vm;

final class FileOutputStreamPatch {
    private FileDescriptor fd;

    private void write(int value, boolean append) throws IOException {
        writeBytes(new byte[] {(byte) value}, 0, 1, append);
    }

    private void writeBytes(byte[] bytes, int offset, int length, boolean append) throws IOException {
        Vm.write(FileDescriptorPatch.of(fd).fd, bytes, offset, length);
    }
}
