/** Virtual calls: a tree of expressions, evaluated again and again. */
public class Expressions {
    interface Node {
        int value(int x);
    }

    record Constant(int number) implements Node {
        public int value(int x) {
            return number;
        }
    }

    record Variable() implements Node {
        public int value(int x) {
            return x;
        }
    }

    record Sum(Node left, Node right) implements Node {
        public int value(int x) {
            return left.value(x) + right.value(x);
        }
    }

    record Product(Node left, Node right) implements Node {
        public int value(int x) {
            return left.value(x) * right.value(x);
        }
    }

    static Node tree(int depth, int seed) {
        if (depth == 0) {
            return seed % 3 == 0 ? new Constant(seed) : new Variable();
        }
        Node left = tree(depth - 1, seed * 7 % 101), right = tree(depth - 1, seed * 13 % 103);
        return seed % 4 == 0 ? new Product(left, right) : new Sum(left, right);
    }

    public static void main(String[] args) {
        Node root = tree(8, 5);
        long total = 0;
        for (int x = 0; x < 400_000; x++) {
            total += root.value(x);
        }
        System.out.println(total);
    }
}
