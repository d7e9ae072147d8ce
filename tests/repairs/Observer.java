// Repair: Add `if (node.child != null) return false;` before `return (Boolean) node.label();`.
public class Observer {
    record Node(Node child, Object label) {}

    static boolean isFull(Node node) {
        return (Boolean) node.label();
    }

    public static void main(String[] args) {
        assert isFull(new Node(null, true));
        assert !isFull(new Node(null, false));
        assert !isFull(new Node(new Node(null, true), "inner"));
    }
}
