import java.util.Scanner;

class Warnings {
    boolean strings(String a, String b) {
        a.trim().toUpperCase(); // warning: thrown away [fix]
        if (a + b != "yes") return false; // warning: use `equals` [fix]
        return a == null || (Object) a == b;
    }

    void semicolons(int n) {
        if (n > 0); // warning: ends the `if` [fix]
        n++;
        for (int i = 0; i < n; i++); { // warning: ends the `for` [fix]
            n--;
        }
        while (n-- > 0);
        n++;
    }

    double division(int sum, int count) {
        double mean = sum / count; // warning: drops the fraction [fix]
        double scaled = sum * 2 / count * 1.5; // warning: drops the fraction [fix]
        double meant = (double) (sum / count) + 10 / 2;
        return 1 / 2; // warning: drops the fraction [fix]
    }

    void cases(int n) {
        switch (n) {
            case 0:
            case 1:
                n++;
            case 2: // warning: has no `break` [fix]
                n++;
                // falls through
            case 3:
                n++;
            default:
                break;
        }
    }

    void input(Scanner in) {
        int age = in.nextInt();
        String name = in.nextLine(); // warning: `nextInt` leaves the end of its line [fix]
        double height = in.nextDouble();
        in.nextLine();
        String town = in.nextLine();
    }
}
