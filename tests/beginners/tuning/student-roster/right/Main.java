import java.util.ArrayList;
import java.util.Scanner;

class Student {
    private String name;
    private int mark;

    public Student(String n, int m) {
        name = n;
        mark = m;
    }

    public String getName() {
        return name;
    }

    public boolean passed() {
        return mark >= 40;
    }
}

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        ArrayList<Student> group = new ArrayList<>();
        int size = sc.nextInt();
        for (int i = 0; i < size; i++) {
            group.add(new Student(sc.next(), sc.nextInt()));
        }
        for (Student s : group) {
            System.out.println(s.getName() + (s.passed() ? " passed" : " failed"));
        }
    }
}
