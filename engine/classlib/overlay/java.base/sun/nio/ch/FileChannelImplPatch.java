package sun.nio.ch;

import java.nio.channels.WritableByteChannel;

/** A transfer would map its files. Declining makes the channel copy through a buffer. */
final class FileChannelImplPatch {
    private long transferToTrustedChannel(long position, long count, WritableByteChannel target) {
        return IOStatus.UNSUPPORTED;
    }

    private long transferFromFileChannel(FileChannelImpl source, long position, long count) {
        return IOStatus.UNSUPPORTED;
    }
}
