package jdk.internal.util;

import java.util.HashMap;
import java.util.Map;
import jdk.internal.darn.Disk;

final class SystemPropsPatch {
    public static Map<String, String> initProperties() {
        String[] pairs = {
            "java.home", Disk.JAVA_HOME,
            "java.class.path", ".",
            "java.io.tmpdir", Disk.TEMPORARY_DIRECTORY,
            "java.vm.name", "Darn",
            "java.vm.vendor", "Darn",
            "java.vm.version", "25",
            "java.vm.info", "interpreted mode",
            "java.vm.specification.name", "Java Virtual Machine Specification",
            "java.vm.specification.version", "25",
            "os.name", "Linux",
            "os.arch", "wasm32",
            "os.version", "1.0",
            "sun.arch.data.model", "64",
            "sun.cpu.endian", "little",
            "file.separator", "/",
            "path.separator", ":",
            "line.separator", "\n",
            "file.encoding", "UTF-8",
            "native.encoding", "UTF-8",
            "sun.jnu.encoding", "UTF-8",
            "stdin.encoding", "UTF-8",
            "stdout.encoding", "UTF-8",
            "stderr.encoding", "UTF-8",
            "user.name", "user",
            "user.home", Disk.WORKING_DIRECTORY,
            "user.dir", Disk.WORKING_DIRECTORY,
            "user.language", "en",
            "user.country", "US",
            "user.timezone", "UTC",
        };
        Map<String, String> properties = new HashMap<>(128);
        for (int i = 0; i < pairs.length; i += 2) properties.put(pairs[i], pairs[i + 1]);
        return properties;
    }
}
