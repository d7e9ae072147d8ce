public class Words {
    static boolean isPalindrome(String word) {
        int left = 0;
        int right = word.length() - 1;
        while (left + 1 < right) {
            if (word.charAt(left) != word.charAt(right)) {
                return false;
            }
            left++;
            right--;
        }
        return true;
    }
}
