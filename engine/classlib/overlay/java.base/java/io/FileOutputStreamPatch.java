package java.io;

import jdk.internal.darn.OpenFile;

final class FileOutputStreamPatch {
    private FileDescriptorPatch fd;

    private void open0(String path, boolean append) throws FileNotFoundException {
        fd.open(path, OpenFile.WRITE | OpenFile.CREATE | (append ? OpenFile.APPEND : OpenFile.TRUNCATE));
    }

    private void write(int value, boolean append) throws IOException {
        fd.write(new byte[] {(byte) value}, 0, 1);
    }

    private void writeBytes(byte[] bytes, int offset, int length, boolean append) throws IOException {
        fd.write(bytes, offset, length);
    }
}
