/** Allocation: a search tree that is never changed, so that each insertion copies a path. */
public class Trees {
    record Tree(Tree left, int key, Tree right) {}

    static Tree with(Tree tree, int key) {
        if (tree == null) {
            return new Tree(null, key, null);
        }
        return key < tree.key
                ? new Tree(with(tree.left, key), tree.key, tree.right)
                : new Tree(tree.left, tree.key, with(tree.right, key));
    }

    static int height(Tree tree) {
        return tree == null ? 0 : 1 + Math.max(height(tree.left), height(tree.right));
    }

    public static void main(String[] args) {
        int seed = 1, total = 0;
        for (int round = 0; round < 150; round++) {
            Tree tree = null;
            for (int i = 0; i < 20_000; i++) {
                seed = seed * 1103515245 + 12345;
                tree = with(tree, seed >>> 8);
            }
            total += height(tree);
        }
        System.out.println(total);
    }
}
