import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/** What is reachable survives many collections, and what is only weakly so does not. */
public class Collecting {
    record Tree(Tree left, Tree right, long[] payload) {
        static Tree grow(int depth) {
            return depth == 0 ? null : new Tree(grow(depth - 1), grow(depth - 1), new long[] {depth, garbage(depth)});
        }

        long sum() {
            return payload[0] + (left == null ? 0 : left.sum() + right.sum());
        }
    }

    static int garbage(int size) {
        return new byte[size * 300].length;
    }

    public static void main(String[] args) throws InterruptedException {
        List<Tree> kept = new ArrayList<>();
        String interned = new StringBuilder("un").append("seen").toString().intern();
        for (int round = 0; round < 12; round++) {
            Tree tree = Tree.grow(12);
            if (round % 3 == 0) kept.add(tree);
        }
        System.out.println(kept.stream().mapToLong(Tree::sum).sum() + " " + (interned == "unseen"));

        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        WeakReference<Object> lost = new WeakReference<>(new Object(), queue);
        WeakReference<Object> held = new WeakReference<>(kept, queue);
        Map<Object, String> map = new WeakHashMap<>(Map.of(kept, "kept"));
        System.gc();
        System.out.println(
                lost.get() + " " + (queue.remove() == lost) + " " + (held.get() == kept) + " " + map.values());
        System.out.println(kept.size());
    }
}
