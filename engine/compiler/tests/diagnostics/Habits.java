class Habits extend Object { // error: is written `extends` [fix]
    Public static void main(String[] args) { // error: is written `public` [fix]
    }

    void keywords(int x, int[] numbers) {
        If (x > 1) { // error: is written `if` [fix]
            x++;
        }
        if (x > 1) {
            x++;
        } elseif (x < 0) { // error: is written `else if` [fix]
            x--;
        }
        for (int number in numbers) x++; // error: is written `:` [fix]
        const int limit = 3; // error: is written `final` [fix]
    }

    void operators(int x) {
        if (x =< 1) x++; // error: is written `<=` [fix]
        if (x === 1) x++; // error: is written `==` [fix]
        if (x > 1 and x < 5) x++; // error: is written `&&` [fix]
        x = x ** 2; // error: `Math.pow
    }

    void punctuation(int x) {
        if (x > 1) && (x < 5) { // error: inside one pair of parentheses
            x++;
        }
        if (x > 1) {
            x++;
        } else (x < 0) { // error: `else` takes no condition
            x--;
        }
        int[] numbers = [1, 2]; // error: go in braces
        for (int i = 0; i < 3; i++;) x++; // error: two semicolons [fix]
        System.out.println(x)); // error: has no `(` [fix]
        punctuation(int x); // error: without their types
    }
}
