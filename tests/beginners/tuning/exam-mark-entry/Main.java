import java.util.Scanner;

public class Main
{
    public static int readMark(Scanner in, String part)
    {
        System.out.print(part + " mark (0-100): ");
        int mark = in.nextInt();
        if (mark < 0 || mark > 100)
        {
            System.out.print("Invalid, try again: ");
            mark = in.nextInt();
        }
        return mark;
    }

    public static void main(String[] args)
    {
        Scanner in = new Scanner(System.in);
        int coursework = readMark(in, "Coursework");
        int exam = readMark(in, "Exam");
        double overall = coursework * 0.4 + exam * 0.6;
        System.out.printf("Overall: %.1f%n", overall);
        System.out.println(overall >= 40 ? "PASS" : "FAIL");
    }
}
