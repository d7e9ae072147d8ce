import java.util.function.IntSupplier;

/** The same shape, with another body for one method, and so with another constant pool. */
public class Edited {
    static int base;

    static int run() {
        base = prefix();
        return base + new Edited().late() + Helper.offset();
    }

    static int prefix() {
        return 100;
    }

    int late() {
        IntSupplier added = () -> "ab".length();
        return added.getAsInt();
    }
}
