import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.teavm.tooling.TeaVMTargetType;
import org.teavm.tooling.TeaVMTool;
import org.teavm.vm.TeaVMOptimizationLevel;

/** {@code Compile MAIN OUT} makes OUT/program.wasm and OUT/runtime.js of the class path. It fails if TeaVM cannot. */
public class Compile {
    public static void main(String[] args) throws Exception {
        TeaVMTool tool = new TeaVMTool();
        tool.setMainClass(args[0]);
        tool.setTargetDirectory(new File(args[1]));
        tool.setTargetFileName("program.wasm");
        tool.setTargetType(TeaVMTargetType.WEBASSEMBLY_GC);
        tool.setOptimizationLevel(TeaVMOptimizationLevel.FULL);
        tool.setStrict(true);
        tool.setClassPath(Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator)).map(File::new).toList());
        tool.generate();
        try (var runtime = TeaVMTool.class.getResourceAsStream("/org/teavm/backend/wasm/wasm-gc-runtime.js")) {
            Files.write(Path.of(args[1], "runtime.js"), runtime.readAllBytes());
        }
        System.exit(tool.getProblemProvider().getSevereProblems().isEmpty() ? 0 : 1);
    }
}
