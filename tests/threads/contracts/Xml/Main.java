// Tally: java.util.ArrayList.add 1 1
// Tally: java.util.BitSet.<init> 1 0
// Tally: java.util.BitSet.flip 0 1
import java.util.*;

class Main {
    public static void main(String[] args) throws Exception {
        ArrayList<String> list = new ArrayList<>();
        BitSet bits = new BitSet();
        list.add("main");
        Thread other = new Thread(() -> {
            list.add("other");
            list.size();
            bits.flip(1);
        });
        other.start();
        other.join();
    }
}
