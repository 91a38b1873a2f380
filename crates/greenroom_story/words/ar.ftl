### The words of the plain box. Model-translated from en.ftl.

greenroom-talk = تحدّث
greenroom-talk-to = تحدّث إلى { $name }
greenroom-dialogue = الحوار
greenroom-says = { $name }: { $text }
greenroom-caption = [{ $text }]
greenroom-will-remember = سيبقى ذلك في ذاكرة { $name }.
greenroom-separator = {"، "}
greenroom-percent = { $number }٪

## Choices

greenroom-options = الخيارات
greenroom-choices = { $count ->
        [one] خيار واحد
        [two] خياران
        [few] { $count } خيارات
       *[other] { $count } خيارًا
    }
greenroom-timed-choices = { greenroom-choices }، والوقت محدود
greenroom-taken = اختير من قبل
greenroom-weighty = يحتاج إلى تأكيد
greenroom-confirm = اختره مرة أخرى للتأكيد

greenroom-typing = إجابتك
greenroom-typing-done = تم
greenroom-typing-leave = مغادرة
greenroom-typing-space = مسافة
greenroom-typing-erase = مسح
greenroom-typing-more = المزيد
greenroom-typing-wait = بانتظار الإجابة…
greenroom-typing-refused = هذا لا يناسب. جرّب كلمات أخرى.
greenroom-type-option = قل شيئًا آخر
greenroom-improvised = ارتجله نموذج لغوي
greenroom-keyboard = ابتثجحخدذرزس شصضطظعغفقكلم نهويءأإآؤئةى | 1234567890 .،؟!-

## Checks

greenroom-needs-2d6 = المطلوب { $total } بنردين
greenroom-needs-d20 = المطلوب { $total } بنرد العشرين
greenroom-needs-advantage = { greenroom-needs-d20 } مع أفضلية
greenroom-needs-disadvantage = { greenroom-needs-d20 } مع إعاقة
greenroom-needs-none = المطلوب { $total }
greenroom-total = المجموع { $total }
greenroom-passed = نجاح
greenroom-passed-critically = نجاح باهر
greenroom-failed = إخفاق
greenroom-failed-critically = إخفاق ذريع
greenroom-accept = قبول
greenroom-reroll = أعد الرمي (بقي { $count })

## The toolbar and the backlog

greenroom-controls = أدوات الحوار
greenroom-auto = تقدّم تلقائي
greenroom-skip-read = تخطَّ المقروء
greenroom-skip-to-choice = إلى الخيار التالي
greenroom-backlog = السجل
greenroom-backlog-empty = لم يُقَل شيء بعد.
greenroom-chose = اختيارك
greenroom-chose-passed = محاولة ناجحة
greenroom-chose-failed = محاولة فاشلة
greenroom-close = إغلاق

## Sequences

greenroom-busy = المشهد جارٍ
greenroom-hold-to-skip = اضغط مطولًا للتخطي
greenroom-skip-sequence = تخطي المشهد

## Settings

greenroom-settings = إعدادات الحوار
greenroom-language = اللغة
greenroom-theme = المظهر
greenroom-text-size = حجم النص
greenroom-background = عتامة الخلفية
greenroom-legible-font = خط لاتيني أوضح
greenroom-typing-speed = سرعة الكتابة
greenroom-reading-pace = سرعة القراءة
greenroom-timers = مهلة الاختيار
greenroom-captions = وصف الأصوات
greenroom-speaker-arrow = سهم نحو المتحدث
greenroom-remember-notices = تنبيهات العواقب
greenroom-moving-text = النص المتحرك
greenroom-voice-volume = مستوى صوت الكلام
greenroom-effects-volume = مستوى المؤثرات
greenroom-blips = أصوات الكتابة
greenroom-on = مفعّل
greenroom-off = معطّل
greenroom-instant = فوري
greenroom-unlimited = بلا حد
greenroom-a-second = { $number } في الثانية
greenroom-times = × { $number }
greenroom-language-ar = العربية
