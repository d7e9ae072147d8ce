class Palindrome {
    static boolean readsBothWays(String word) {
        int left = 0;
        int right = word.length() - 1;
        while (left ?? right) {
            if (word.charAt(left++) != word.charAt(right--)) {
                return false;
            }
        }
        return true;
    }
}
