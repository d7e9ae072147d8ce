import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int lineNo = 1;
        while (in.hasNextLine()) {
            String line = in.nextLine();
            System.out.println(lineNo + ": " + line);
            lineNo++;
        }
    }
}
