class Solution {
    public ListNode reverse(ListNode head) {
        ListNode done = null;
        while (head != null) {
            ListNode next = head.next;
            head.next = done;
            done = head;
            head = next;
        }
        return done;
    }

    public List<Integer> evens(int[] nums) {
        List<Integer> found = new ArrayList<>();
        for (int n : nums) {
            if (n % 2 == 0) {
                found.add(n);
            }
        }
        return found;
    }
}
