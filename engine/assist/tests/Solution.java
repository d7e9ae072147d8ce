/**
 * class TreeNode { int val; TreeNode left; TreeNode right; }
 */
class Solution {
    record Stack(int depth) {}

    public List<Integer> values(ListNode head, TreeNode root) {
        Queue<TreeNode> waiting = new ArrayDeque<>(List.of(root, new TreeNode(head.next.val, null, root.left)));
        java.util.Set<Stack> seen = null;
        String unused = "HashMap";
        return waiting.stream().map(node -> BigInteger.TWO.pow(node.val).intValue()).collect(Collectors.toList());
    }
}
